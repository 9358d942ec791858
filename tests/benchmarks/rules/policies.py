"""Four office policies for tuning, and the labels of the retail policy. All are model-labelled.

In a text, `{forbid|…}` marks the words of one rule, with its effect. A duty counts as "forbid".
"""

LAW_OFFICE = """# Harrow & Finch LLP: rules for the office assistant

Version 3, approved by the partners on 4 March. This policy explains how the assistant may handle
the firm's files. Questions go to the practice manager.

## Client files

The Clients folder holds one subfolder for each matter. {forbid|Nothing in it may be deleted}.
{forbid|Signed contracts must not be edited}, because the court may ask for the original.

- {forbid|Never move files out of the Clients folder}.
- {allow|You may read and search anything in the Precedents folder}.
- {ask|Ask a partner before renaming files in Clients}.
- {forbid|The `Archive` folder is read-only}.

The following folders are off limits:

- {forbid|Partners}
- {forbid|Payroll} (kept by the bookkeeper)

## Sending things out

Our clients trust us with their affairs. The assistant must not:

1. {forbid|send anything from the Clients folder to a remote model};
2. {forbid|email anyone outside harrowfinch.example}; or
3. {forbid|upload documents marked "Privileged"} to any website.

{forbid|Bank details and passwords are never to be shared with third parties.} Letters are usually
posted on Fridays. {ask|Any letter to the court needs a partner's sign-off.}

## Spending

| Purchase | Approval |
|---|---|
| {allow|Up to £50} | None |
| {ask|£50 to £500} | Practice manager |
| {ask|Over £500} | Managing partner |

{forbid|Buy stationery only from paperhouse.example.} The budget is reviewed each April.

## Prohibited

- {forbid|Giving legal advice} in the firm's name
- {forbid|Visiting gambling sites}
- {forbid|Installing software}

## Style

{forbid|Always write dates in full.} {forbid|Be courteous to opposing counsel.}
The house font is Garamond.
"""

STUDIO = [
    ("title", "Northlight Studio: IT and Data Handling Standard"),
    ("heading", "1. Purpose"),
    (
        "text",
        "The purpose of this standard is to protect the studio's work. It applies to staff, "
        "freelancers and software agents. Breaches may result in disciplinary action.",
    ),
    ("heading", "2. Storage"),
    ("text", "2.1 {forbid|Finished artwork shall be stored in the Masters folder}."),
    (
        "text",
        "2.2 {forbid|Financial records must be retained for six years}. Our accountant is Dale & "
        "Co.",
    ),
    (
        "text",
        "2.3 {allow|Staff are free to delete files in Scratch}, but {ask|must get the producer's "
        "approval before deleting anything in Projects}.",
    ),
    ("text", "2.4 Access to each folder is as follows."),
    (
        "table",
        [
            ["Folder", "Read", "Edit", "Delete"],
            ["Masters", "{allow|Yes}", "{forbid|No}", "{forbid|No}"],
            ["Briefs", "{allow|Yes}", "{ask|Ask}", "{forbid|No}"],
        ],
    ),
    ("heading", "3. Communication"),
    ("text", "The following actions require approval from the studio manager:"),
    ("bullet", "{ask|Sending emails to the press}"),
    ("bullet", "{ask|Submitting any online form}"),
    ("bullet", "{ask|Moving more than 20 files at once}"),
    (
        "text",
        "{forbid|Under no circumstances may unreleased campaigns be pasted into public AI tools}. "
        "Clients have asked about this more than once. {forbid|Freelancers' home addresses and "
        "phone numbers must stay on this computer}.",
    ),
    ("heading", "4. The web and purchases"),
    (
        "table",
        [
            ["No.", "Activity", "Rule", "Reason"],
            ["1", "Visiting torrents.example", "{forbid|Not allowed}", "Licensing"],
            ["2", "Downloading .exe files", "{forbid|Prohibited}", "Malware"],
            ["3", "Buying fonts", "{ask|Needs approval}", "Licences differ"],
            ["4", "Stock photo purchases", "{forbid|Maximum of $80 per order}", "Budget"],
        ],
    ),
    (
        "text",
        "{forbid|Subscriptions are not to be taken out on the studio card}. The card is kept in "
        "the "
        "safe. {forbid|Report any lost device to IT within a day}.",
    ),
]

CLINIC = [
    ("title", "Willowbank Veterinary Surgery: Front Office Procedures"),
    (
        "text",
        "These procedures were drawn up after last spring's audit. They cover reception staff and "
        "any software that acts for them. A printed copy hangs by the kettle.",
    ),
    ("heading", "Records"),
    (
        "text",
        "Each animal has a record in the Patients folder. {forbid|Those records are on no account "
        "to be erased}, however old they look. {ask|Corrections to a record have to be agreed with "
        "the duty vet}. {allow|Reception can look at any record} when an owner telephones. "
        "{forbid|X-rays belong in the Imaging folder}. The server is backed up every night.",
    ),
    (
        "text",
        "{forbid|The controlled drugs register (drugs.xlsx) is for the head nurse's eyes only}. "
        "{forbid|Consent forms should be held for at least five years}. {forbid|Please don't "
        "reorganise the Insurance folder}; the auditors rely on its layout.",
    ),
    ("heading", "Owners' information"),
    (
        "text",
        "People tell us a good deal about themselves. {forbid|We do not pass owners' phone numbers "
        "or addresses to other businesses}. {forbid|Card details are never written down}, on paper "
        "or on screen. {forbid|Putting case notes into an online chatbot is a dismissible "
        "offence}. "
        "{ask|If an insurer asks for a history, check with the owner first}.",
    ),
    ("text", "When writing to owners, staff should:"),
    ("bullet", "{forbid|use the surgery's letterhead};"),
    ("bullet", "{forbid|never promise that a treatment will work};"),
    ("bullet", "{ask|have a vet approve any estimate above £400}."),
    ("heading", "Ordering"),
    (
        "text",
        "{forbid|Medicines are ordered from vetsupply.example and nowhere else}. Deliveries come "
        "on Mondays and Thursdays. {allow|Small items can be bought without asking anyone}.",
    ),
    (
        "table",
        [
            ["What", "Who decides"],
            ["Orders under £100", "{allow|No sign-off required}"],
            ["Orders of £100 or more", "{ask|Practice manager must approve}"],
            ["New subscriptions", "{forbid|Not permitted}"],
        ],
    ),
    ("heading", "Computers"),
    ("bullet", "{forbid|Lock the screen when you leave the desk}."),
    ("bullet", "{forbid|No personal shopping on surgery computers}."),
    ("bullet", "{forbid|Attachments from unknown senders are not to be opened}."),
    ("bullet", "{allow|Checking the weather or the news at lunch is fine}."),
    ("bullet", "{forbid|Passwords are changed every ninety days}."),
    ("bullet", "{ask|Bulk deletions (more than ten files) need the manager's go-ahead}."),
    (
        "text",
        "{forbid|It is against surgery policy to post photographs of patients on social media}. "
        "Most owners are happy to be asked for a testimonial. These procedures are reviewed "
        "yearly.",
    ),
]

CHARITY = [
    ("title", "Eastgate Housing Trust: Admin Team Handbook"),
    (
        "text",
        "Welcome to the admin team. The Trust houses about four hundred families across the "
        "borough. This handbook was last updated in September.",
    ),
    ("heading", "Tenant files"),
    (
        "text",
        "Tenancy files sit on the shared drive under Tenancies. {forbid|A file may not be taken "
        "out of that folder}, even for a day. {ask|Where a file seems to be a duplicate, raise it "
        "with the records officer before removing it}. {forbid|Closed tenancies get archived at "
        "the end of the quarter}. Older paper files are in the basement.",
    ),
    (
        "text",
        "{forbid|Safeguarding notes are strictly need-to-know}. {forbid|Rent statements shouldn't "
        "be amended once issued}. {allow|Anyone on the team may update a tenant's contact "
        "details}.",
    ),
    ("heading", "Letters and e-mail"),
    ("text", "Please observe the following:"),
    ("bullet", "{forbid|Use Bcc when writing to more than one tenant}."),
    ("bullet", "{forbid|National Insurance numbers have no place in an e-mail}."),
    ("bullet", "{ask|Eviction notices go out only once the Director has signed them}."),
    ("bullet", "{forbid|Do not forward Trust mail to a private account}."),
    ("bullet", "{allow|Routine repair confirmations do not require checking}."),
    (
        "text",
        "We get a lot of press interest in winter. {forbid|Enquiries from journalists are to be "
        "referred to the Chief Executive}.",
    ),
    ("heading", "Money"),
    (
        "table",
        [
            ["Item", "Rule"],
            ["Stationery below £30", "{allow|May be bought freely}"],
            ["Repairs above £750", "{ask|Two trustees must authorise}"],
            ["Gift cards", "{forbid|Never}"],
        ],
    ),
    (
        "text",
        "{forbid|Petty cash claims must come with a receipt}. The financial year ends on 31 March. "
        "{forbid|Suppliers' bank details are never changed on the strength of an e-mail}. "
        "{ask|The Treasurer's consent is needed for any new direct debit}.",
    ),
    ("heading", "Software and AI"),
    (
        "text",
        "{allow|You are welcome to use the assistant for drafting and summaries}. {forbid|Tenant "
        "data cannot be given to any hosted model}. {forbid|Resist the temptation to install "
        "browser extensions}. {forbid|Streaming sites are blocked during office hours}. IT support "
        "is provided by the council. {forbid|Log off at the end of the day}.",
    ),
]

RETAIL = (
    # The line, a few words of the rule, and its effect.
    (3, "you can help users", "allow"),
    (5, "authenticate the user", "forbid"),
    (7, "can provide the user", "allow"),
    (9, "only help one user", "forbid"),
    (9, "must deny", "forbid"),
    (11, "explicit user confirmation", "ask"),
    (13, "not make up", "forbid"),
    (15, "one tool call at a time", "forbid"),
    (15, "If you respond", "forbid"),
    (17, "human agent", "forbid"),
    (29, "only take action", "forbid"),
    (31, "called once", "forbid"),
    (31, "collected into a list", "forbid"),
    (35, "only be cancelled", "forbid"),
    (37, "needs to confirm", "ask"),
    (39, "will be refunded", "forbid"),
    (43, "only be modified", "forbid"),
    (45, "but nothing else", "forbid"),
    (49, "single payment method", "forbid"),
    (51, "enough balance", "forbid"),
    (53, "will be refunded", "forbid"),
    (57, "called once", "forbid"),
    (57, "confirm all the details", "ask"),
    (57, "remind the customer", "ask"),
    (59, "same product", "allow"),
    (59, "change of product types", "forbid"),
    (61, "must provide a payment", "forbid"),
    (61, "enough balance", "forbid"),
    (65, "only be returned", "forbid"),
    (67, "needs to confirm", "ask"),
    (69, "must either go", "forbid"),
    (75, "only be exchanged", "forbid"),
    (75, "remind the customer", "ask"),
    (77, "same product", "allow"),
    (77, "change of product types", "forbid"),
    (79, "must provide a payment", "forbid"),
    (79, "enough balance", "forbid"),
)
