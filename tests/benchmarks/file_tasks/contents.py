"""What the benchmark's folder holds. Every person, firm and figure is invented."""

TEXTS = {
    "shopping.md": """# Shopping

## Groceries
- milk
- brown rice
- tomatoes
- coffee beans

## Hardware
- light bulbs
- masking tape
""",
    "todo.txt": """Renew passport
Book dentist for Mila
Return library books
Pay the window cleaner
Send meter reading by Friday
""",
    "Notes/wishlist.md": "# Wishlist\n\n- garden bench\n- record player\n",
    "Notes/ideas.md": """# Ideas

1. Paint the hallway green
2. Start a herb garden
3. Learn to sail
""",
    "Notes/packing list.txt": "passports\r\nphone charger\r\nsun cream\r\nrain jackets\r\n",
    "Notes/house.txt": """Notes for whoever is looking after the house

The wifi network is Larkspur and the password is teapot-river-58.
Bins go out on Wednesday night. Glass is collected once a month.
The stopcock is behind the washing machine.
Feed the cat twice a day, half a tin each time.
The spare key is with Mrs Adeyemi next door.
If the heating cuts out, hold the reset button until the light turns blue.
""",
    "Notes/Recipes/lentil soup.md": """# Lentil soup

Serves four, and freezes well.

- 250 g red lentils
- 2 carrots
- 1 onion
- 1 tsp cumin

Soften the onion and carrots in olive oil. Add the spice, the lentils and a litre of stock.
Simmer for 25 minutes. Blend until smooth and finish with lemon juice.
""",
    "Clinic/staff meeting.md": """# Staff meeting, 3 March 2026

Present: Dr Haddad, Dr Lindqvist, Priya, Tom.

## Discussed
- The flu clinic moves to Room 4 from next month.
- The vaccine fridge failed its check and an engineer has been called.
- Dr Lindqvist will cover the Saturday surgery during Easter.
- Missed appointments fell after we began sending reminders.

## Actions
- Priya to order new blood pressure cuffs
- Tom to update the locum handbook
""",
    "Legal/Brandt/witness notes.txt": """Interview with Carla Voss, warehouse supervisor

She arrived at the depot shortly before the morning shift.
The delivery van was white, with a dented rear door.
She saw the pallets left uncovered in the rain.
She reported the damage to her manager the same afternoon.
She is willing to give evidence in person.
""",
    "Legal/Brandt/chronology.md": """# Chronology

- June: supply contract signed
- September: goods delivered wet
- November: letter before action
""",
    "Archive/old budget.txt": "Budget for 2023\nHoliday 1400\nCar repairs 650\n",
    "Downloads/untitled.txt": "ring back about the sofa\n",
    "Downloads/readme.md": "# Photo frame\n\nHold the power button to pair it.\n",
    "Downloads/export (3).csv": "Day,Steps\nMon,6412\nTue,9034\n",
    "Scans/scan notes.txt": "The feeder jams on thick paper.\n",
    "contacts.csv": """Name,Role,Phone,Email
Ruth Adeyemi,Neighbour,555-0141,ruth@example.org
Owen Pryce,Plumber,555-0172,owen@example.com
Sana Qureshi,Dentist,555-0118,sana@example.net
Leo Marchetti,Accountant,555-0163,leo@example.com
Ingrid Holm,Babysitter,555-0195,ingrid@example.org
""",
    "Home/expenses.csv": """Date,Payee,Category,Amount
2026-01-04,Greenway Market,Groceries,84.20
2026-01-09,Northgate Fuel,Transport,61.00
2026-01-15,Brightline Energy,Utilities,132.75
2026-01-22,Greenway Market,Groceries,97.35
2026-02-02,Little Oaks Nursery,Childcare,420.00
2026-02-07,Corner Bakery,Groceries,12.60
2026-02-13,City Rail,Transport,38.50
2026-02-16,Brightline Energy,Utilities,141.25
2026-03-02,Little Oaks Nursery,Childcare,435.00
2026-03-08,Greenway Market,Groceries,76.45
2026-03-14,Aqua Water,Utilities,46.00
2026-03-21,Northgate Fuel,Transport,58.90
""",
    "Buying/laptops.csv": """Model,Brand,Screen (in),RAM (GB),Weight (kg),Battery (h),Price,In stock
Aster Mini,Norvik,13,8,1.1,14,$749.00,yes
Birch Pro,Norvik,14,16,1.4,12,"$1,099.00",yes
Cobalt Air,Telma,13,16,0.98,17,"$1,249.00",no
Dune Book,Telma,15,8,1.9,8,$529.00,yes
Ember Go,Quill,14,16,1.3,11,$899.00,yes
Fjord Slim,Telma,14,16,1.2,15,$899.00,yes
Gale Max,Quill,16,32,2.3,9,"$1,799.00",yes
Heron Lite,Quill,15,8,1.7,10,$479.00,no
Iris Studio,Norvik,16,32,2.0,13,"$2,049.00",yes
""",
    "Buying/hotels.csv": """Hotel;City;Stars;Rating;Price per night;Breakfast;Km to centre
Casa Almada;Lisbon;3;8,4;92,50 €;yes;1,2
Miradouro Inn;Lisbon;4;9,1;148,00 €;yes;0,6
Tejo Rooms;Lisbon;2;7,6;61,00 €;no;2,8
Palacio Verde;Lisbon;5;9,1;265,00 €;yes;0,9
Ribeira House;Porto;4;8,9;118,00 €;yes;0,3
Douro Lodge;Porto;3;8,1;74,00 €;no;1,9
Bolhao Suites;Porto;3;8,6;74,00 €;yes;1,1
Quinta do Sol;Faro;4;9,4;132,00 €;yes;4,5
""",
}

SHEETS = {
    "Buying/car seats.xlsx": [
        ["Name", "Price", "Safety score", "Weight kg", "Isofix"],
        ["Snugway", 189, 4.2, 7.5, "yes"],
        ["Roadcub", 129, 3.8, 5.1, "no"],
        ["Tinytrek", 249, 4.8, 9.2, "yes"],
        ["Halo Ride", 299, 4.8, 11.0, "yes"],
        ["Pebblepod", 159, 4.4, 6.3, "yes"],
        ["Wrenfold", 99, 3.1, 4.4, "no"],
    ],
    "Clinic/supplies.xlsx": [
        ["Item", "Supplier", "Quantity", "Unit price"],
        ["Nitrile gloves", "Medisure", 40, 6.5],
        ["Gauze pads", "Medisure", 120, 0.8],
        ["Syringes", "Halden", 300, 0.25],
        ["Face masks", "Halden", 15, 4.2],
        ["Thermometers", "Corvus", 6, 18],
        ["Saline bags", "Medisure", 24, 2.9],
        ["Tongue depressors", "Corvus", 500, 0.05],
    ],
    "Legal/time log.xlsx": [
        ["Time recorded, spring term"],
        [],
        ["Date", "Client", "Work", "Hours"],
        ["2026-03-02", "Brandt", "Drafting defence", 3.5],
        ["2026-03-03", "Ishikawa", "Licence review", 2],
        ["2026-03-05", "Brandt", "Witness interview", 1.5],
        ["2026-03-09", "Moreau", "Preparing will", 4],
        ["2026-03-10", "Ishikawa", "Telephone advice", 0.5],
        ["2026-03-12", "Brandt", "Disclosure", 6.25],
        ["2026-03-16", "Moreau", "Probate forms", 1.25],
    ],
    "Downloads/fixtures.xlsx": [["Week", "Opponent"], [1, "Rovers"], [2, "Athletic"]],
}

# A line is a paragraph, and an empty line starts a new page.
PDFS = {
    "Home/tenancy agreement.pdf": """Residential Tenancy Agreement
This agreement is between Harold Finchley (the Landlord) and Nadia Rahman (the Tenant).
1. The property is 27 Larkspur Road, Westmere, including its garden and shed.
2. The term begins on 1 September 2025 and expires on 31 August 2027.
3. The rent is $1,385 a month, payable in advance by bank transfer.
4. A security deposit of $2,075 is held in a protected scheme.

5. Either party may end this agreement early by giving 60 days' written notice.
6. The Tenant may keep one cat. Dogs are not permitted.
7. The Landlord maintains the roof, drains, wiring and heating.
8. The Tenant shall not sublet any room, nor make alterations without consent.
9. A fee of $45 is charged on any payment that is more than a week late.""",
    "Home/car insurance.pdf": """Meridian Mutual: Motor Policy Schedule
Policy number: MM-4471-902
Vehicle: 2019 Skoda Octavia estate, kept overnight on a driveway.
Cover is comprehensive, for social use and commuting.
The annual premium is $684.50. The policy renews on 17 October 2026.
You pay an excess of $350 on each claim. Windscreen repairs are free.
To report an accident, call 555-0109 at any hour.
Tell us promptly if you move house or modify the vehicle.""",
    "School/trip letter.pdf": """Westmere Primary School
Dear parents and carers,
Year 4 will visit Saltmarsh Aquarium on 14 May 2026, as part of our topic on oceans.
The coach leaves at 8:15 am and we expect to be back before the end of the school day.
We ask for a contribution of $18.50 per child.
Children should bring a packed lunch and a waterproof coat. No glass bottles, please.
Consent forms must be returned by 24 April 2026.
Yours sincerely, Mr Delacroix, class teacher""",
    "Downloads/invoice_8841.pdf": "Invoice 8841\nPryce Plumbing\nNew kitchen tap, fitted: $146.00",
    "Downloads/boarding pass.pdf": "Boarding pass\nFlight TP 1357 to Lisbon\nSeat 22C",
    "Downloads/dishwasher manual.pdf": "Dishwasher manual\nRinse the filter every month.",
    "Downloads/bank statement feb.pdf": "Statement for February\nClosing balance: $3,212.08",
    "Scans/scan0001.pdf": "Certificate of completion\nPaediatric first aid",
    "Scans/scan0002.pdf": "Guarantee\nThe mattress is guaranteed against sagging for ten years.",
}

WORD_FILES = {
    "Clinic/referral Okafor.docx": """Referral to Cardiology
Dear Dr Whitcombe,
Please see Mr Samuel Okafor, aged 67, who has had chest tightness on exertion for six weeks.
His blood pressure in clinic was 152/94 and his resting ECG was normal.
He takes amlodipine 10 mg once daily and atorvastatin 40 mg at night.
He is allergic to penicillin, which gave him a widespread rash.
He is a retired bus driver and stopped smoking eight years ago.
I would be grateful for a routine appointment.
Yours sincerely, Dr Leila Haddad""",
    "Legal/engagement letter.docx": """Letter of Engagement
Dear Ms Brandt,
Thank you for instructing Calloway and Reed in your dispute with Torvald Freight.
Your matter will be handled by Miriam Calloway, a partner in this firm.
Our hourly rate is $320, billed in units of six minutes.
We require a retainer of $4,500 before work begins.
Invoices are payable within 21 days.
Any complaint should be addressed to our practice manager, Dennis Oyelaran.
We keep closed files for seven years and then destroy them securely.""",
    "Downloads/CV final v2.docx": "Nadia Rahman\nPractice administrator, with a diploma in finance",
    "Downloads/party invite.docx": "Mila is turning nine\nJoin us for cake and trampolines",
}

# Sender, subject, body.
MAILS = {
    "Home/boiler service.eml": (
        "Warmfront Heating <bookings@example.com>",
        "Your boiler service",
        """Hello Ms Rahman,

Your annual boiler service is booked for 9 April 2026, in the morning.
The engineer will be Pavel Novak. He will ring when he is on his way.
The visit costs $95, which you can pay by card on the day.
Please clear the cupboard so that he can reach the pipes.
To rearrange, quote booking reference WF-20583.
""",
    ),
    "School/parents evening.eml": (
        "School Office <office@example.org>",
        "Parents' evening",
        """Dear Ms Rahman,

Parents' evening is on 26 March 2026. Your slot is at 5:40 pm.
Meetings take place in the sports hall, and last about ten minutes.
Mila's workbooks will be laid out for you to look through beforehand.
The car park will be closed, so kindly walk if you can.
""",
    ),
    "Legal/hearing notice.eml": (
        "Court Listings <listings@example.net>",
        "Notice of hearing: Brandt v Torvald Freight",
        """Dear Ms Calloway,

Case number CV-2026-0317 is listed for hearing on 22 June 2026.
It will be heard by Judge Amara Sethi in Courtroom 6.
Witness statements must be filed by 29 May 2026.
The claimant is to prepare an agreed and paginated bundle.
Any application to adjourn should be made promptly, with reasons.
""",
    ),
}

PICTURES = [
    "Downloads/IMG_2041.jpg",
    "Downloads/IMG_2042.jpg",
    "Downloads/Screenshot 2026-02-11.png",
    "Scans/whiteboard.png",
    "Scans/garden plan.jpg",
]
ARCHIVES = ["Downloads/fonts.zip"]
