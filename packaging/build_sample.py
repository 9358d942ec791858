"""Rebuilds the sample folder's binary files: `python packaging/build_sample.py`.

Everything in them is invented and model-written. The sample's text files are edited in place.
"""

import io
import math
import struct
import wave
from datetime import date

import docx
import openpyxl
from openpyxl.styles import Font
from PIL import Image, ImageDraw

from sayso.assets import asset
from sayso.tools.content import pack, unpack
from sayso.tools.rendering.pdf import render_pdf
from sayso.tools.rendering.sheets import render_workbook, undated
from sayso.tools.rendering.word import render_word

LETTER = """\
# Harcourt & Vane Lettings

18 Corn Exchange Row, Bristol BS1 9ZZ
Telephone 0117 496 0382 · lettings@harcourtvane.example.com

Ms Priya Raman
Flat 3, 42 Alder Grove
Bristol BS6 9ZT

12 November 2026
Our reference: HV-48213-RT

Dear Ms Raman,

## Proposed rent increase and renewal

I am writing on behalf of your landlord, Mr Douglas Whitfield, about your tenancy of Flat 3, \
42 Alder Grove. He would be glad to renew it for a further twelve months, and proposes to raise \
the rent from £1,150 to £1,265 a month when the new term begins.

We have your report of 28 October about the damp in the bedroom. Our contractor, Tomasz Zielinski, \
can inspect it on Thursday 3 December between 9 am and noon. If that does not suit you, please \
ring him on 07700 900461.

Please tell us in writing by 15 January 2027 whether you accept the new rent, quoting the \
reference above. If you would like to talk it over first, you can reach me on 0117 496 0382 or \
at eleanor.marsh@harcourtvane.example.com.

Yours sincerely,

Eleanor Marsh
Senior Property Manager
"""

CLAUSES = {
    "Parties": "This agreement is made on 14 March 2026 between Douglas Whitfield of 7 Beacon "
    "Rise, Bath BA2 9ZX (the Landlord) and Priya Raman (the Tenant). The Landlord's agent is "
    "Harcourt & Vane Lettings, 18 Corn Exchange Row, Bristol BS1 9ZZ.",
    "The property": "The Landlord lets to the Tenant Flat 3, 42 Alder Grove, Bristol BS6 9ZT, "
    "with the furniture listed in the inventory. The Tenant may use the shared garden and the "
    "bicycle store. Parking space number 6 belongs to the flat.",
    "Term": "The tenancy begins on 1 April 2026 and ends on 31 March 2027. If the Tenant stays "
    "after that date with the Landlord's consent, it continues from month to month on the same "
    "conditions.",
    "Rent": "The rent is £1,150 a month, payable in advance by standing order on the first day "
    "of each month. Rent that is more than 14 days late bears interest at 3% above the base "
    "rate.\n\nThe rent will not rise during the fixed term. The Landlord must give at least two "
    "months' written notice of any increase after it.",
    "Deposit": "The Tenant has paid a deposit of £1,325, which is held in a protection scheme "
    "under certificate DP-7730164. It will be returned within 10 days of the end of the tenancy, "
    "less any agreed deductions for damage or unpaid rent. Fair wear and tear is not damage.",
    "Bills": "The Tenant pays for gas, electricity, water, broadband and council tax. The "
    "Landlord pays the building's service charge and insures the building. The Tenant's own "
    "belongings are not covered by that insurance.",
    "Repairs": "The Landlord keeps in repair the structure, the roof, the drains, the wiring "
    "and the boiler, and has the gas appliances checked once a year. Urgent repairs will be "
    "started within 24 hours of being reported, and others within 14 days.\n\nThe Tenant replaces "
    "light bulbs and smoke alarm batteries, airs the rooms, and reports faults promptly. The "
    "emergency number, outside office hours, is 07700 900218.",
    "Pets and smoking": "The Tenant may keep one cat. Any other animal needs the Landlord's "
    "written consent, which will not be refused without good reason. Smoking is not allowed in "
    "the flat or on the shared stairs.",
    "Guests and subletting": "Guests may stay for up to 21 nights in a row. The Tenant must not "
    "sublet the flat or any part of it, take in a lodger, or offer it for short holiday lets.",
    "Alterations": "The Tenant may hang pictures on small hooks. Painting, putting up shelves "
    "and changing the locks each need the Landlord's written consent beforehand.",
    "Access": "The Landlord or the agent may enter to inspect or repair the flat after giving "
    "24 hours' notice, or at once in an emergency. The Tenant must tell the agent before leaving "
    "the flat empty for more than 28 days.",
    "Leaving early": "After the first six months, the Tenant may leave early by giving two "
    "months' written notice to the agent. Notice by email counts from the next working day.",
    "Moving out": "The Tenant must leave the flat as clean as it was at the start, remove all "
    "belongings, give a forwarding address, and return both sets of keys by noon on the last "
    "day. A lost key is replaced at a cost of £35.",
    "Signatures": "Signed by Douglas Whitfield (Landlord) and Priya Raman (Tenant) on 14 March "
    "2026, in the presence of Eleanor Marsh.",
}

CLINIC = """\
Ms Priya Raman
Flat 3, 42 Alder Grove
Bristol BS6 9ZT

20 November 2026
Date of birth: 9 June 1989
Patient number: RC-2048-7719

Dear Ms Raman,

## Your visit on 17 November

Thank you for coming to the clinic. You told me about four months of tiredness, and of getting \
short of breath on stairs. Your blood tests show a mild iron-deficiency anaemia. Your thyroid is \
working normally.

| Test | Result | Usual range |
|---|---|---|
| Haemoglobin | 108 g/L | 120 to 150 |
| Ferritin | 9 µg/L | 15 to 200 |
| TSH | 2.1 mU/L | 0.4 to 4.0 |

## What happens next

- Take one ferrous sulfate 200 mg tablet each morning for three months.
- Avoid tea, coffee and milk for an hour before and after the tablet.
- Have another blood test in the week of 8 February 2027.

Your next appointment is on 18 February 2027 at 10:40 am. To change it, please ring my \
secretary, Colin Abara, on 0117 496 0755.

Yours sincerely,

Dr Hannah Okafor
Consultant Physician
"""

EXPENSES = [
    (date(2026, 10, 2), "Train to London", "Travel", 1, 86.40),
    (date(2026, 10, 2), "Lunch with client", "Meals", 2, 17.25),
    (date(2026, 10, 9), "Printer paper", "Office", 4, 5.50),
    (date(2026, 10, 15), "Conference ticket", "Training", 1, 240.00),
    (date(2026, 10, 15), "Hotel in Leeds", "Travel", 2, 92.00),
    (date(2026, 10, 27), "Taxi from the station", "Travel", 1, 14.80),
    (date(2026, 11, 4), "Desk lamp", "Office", 1, 32.99),
    (date(2026, 11, 12), "Team breakfast", "Meals", 6, 7.50),
    (date(2026, 11, 19), "Accessibility course", "Training", 1, 129.00),
    (date(2026, 11, 24), "Postage", "Office", 3, 3.35),
]


def lease() -> bytes:
    clauses = (f"## {n}. {title}\n\n{text}" for n, (title, text) in enumerate(CLAUSES.items(), 1))
    return render_pdf("\n\n".join(["# Residential lease agreement", *clauses]))


def clinic_letter() -> bytes:
    document = docx.Document(io.BytesIO(render_word(CLINIC)))
    section = document.sections[0]
    section.header.paragraphs[0].text = "Redland Park Clinic, 5 Linden Walk, Bristol BS6 9ZW"
    section.footer.paragraphs[0].text = "Private and confidential. clinic@redlandpark.example.org"
    saved = io.BytesIO()
    document.save(saved)
    return pack(unpack(saved.getvalue()))


def expenses() -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Expenses"
    sheet.append(["Date", "Item", "Category", "Quantity", "Unit price", "Amount"])
    for number, row in enumerate(EXPENSES, 2):
        sheet.append([*row, f"=D{number}*E{number}"])
    sheet.append(["Total", None, None, None, None, f"=SUM(F2:F{len(EXPENSES) + 1})"])
    for cell in (*sheet[1], *sheet[sheet.max_row]):
        cell.font = Font(bold=True)
    for cell in (*sheet["E"][1:], *sheet["F"][1:]):
        cell.number_format = '"£"#,##0.00'
    for letter, width in zip("ABCDEF", (12, 26, 12, 10, 12, 12), strict=True):
        sheet.column_dimensions[letter].width = width
    return undated(book)


def picture(form: str, sky: str, land: str) -> bytes:
    image = Image.new("RGB", (480, 320), sky)
    pen = ImageDraw.Draw(image)
    pen.ellipse((340, 40, 400, 100), "#fff4c2")
    pen.polygon(
        [(0, 320), (0, 230), (130, 140), (260, 240), (370, 180), (480, 250), (480, 320)], land
    )
    saved = io.BytesIO()
    image.save(saved, form)
    return saved.getvalue()


def chime() -> bytes:
    saved = io.BytesIO()
    with wave.open(saved, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        samples = (int(9000 * math.sin(n * 0.52) * (1 - n / 4000)) for n in range(4000))
        sound.writeframes(struct.pack("<4000h", *samples))
    return saved.getvalue()


def files() -> dict[str, bytes]:
    ticket = render_pdf(
        "# Your rail ticket\n\nBristol Temple Meads to Leeds\n15 October 2026, 07:30\n"
        "Coach C, seat 41\nBooking reference: QX7T42LM"
    )
    return {
        "Home/Letter from landlord.pdf": render_pdf(LETTER),
        "Home/Lease.pdf": lease(),
        "Health/Clinic letter.docx": clinic_letter(),
        "Work/Expenses.xlsx": expenses(),
        "Downloads/ticket.pdf": ticket,
        "Downloads/ticket (1).pdf": ticket,
        "Downloads/invoice-2291.pdf": render_pdf(
            "# Invoice 2291\n\nSpoke & Chain Cycles, 3 November 2026\n\n"
            "| Work | Price |\n|---|---|\n"
            "| Full service | £65.00 |\n| Brake pads | £18.00 |\n\nTotal paid by card: £83.00"
        ),
        "Downloads/Lentil soup.docx": render_word(
            "# Lentil soup\n\n- 250 g red lentils\n- 2 carrots\n- 1 onion\n- 1 litre of stock\n\n"
            "Soften the vegetables, add the lentils and the stock, and simmer for 25 minutes."
        ),
        "Downloads/running plan.xlsx": render_workbook(
            [
                ["Week", "Runs", "Longest run (km)"],
                ["1", "3", "4"],
                ["2", "3", "5"],
                ["3", "4", "7"],
            ]
        ),
        "Downloads/IMG_4021.jpg": picture("JPEG", "#9cc9ee", "#4f7d4a"),
        "Downloads/IMG_4022.JPG": picture("JPEG", "#f3b98a", "#5b4a68"),
        "Downloads/wallpaper.png": picture("PNG", "#1d2a4d", "#0e1526"),
        "Downloads/doorbell.wav": chime(),
        "Downloads/holiday-photos.zip": pack({"beach.jpg": picture("JPEG", "#bfe6f5", "#e3cf9b")}),
        "Downloads/webinar.mp4.crdownload": bytes(2048),
    }


def main() -> None:
    for name, content in files().items():
        path = asset("sample", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


if __name__ == "__main__":
    main()
