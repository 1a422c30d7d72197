"""The icon that something has until its user picks one, guessed from what it is called."""

import re
from collections.abc import Sequence

PERSON, PART, MACHINE, GOODS = "human-male", "cube", "robot-industrial", "package-variant-closed"
TOOL = "tools"
AT_DESKS = ("headset", "account-tie")  # their work comes to them

# Each icon with the words that suggest it.
_WALKERS = {
    "doctor": (
        "doctor physician surgeon consultant registrar gp anaesthetist dentist clinician "
        "endoscopist radiologist pathologist vet"
    ),
    "account-heart": "nurse midwife",
    "headset": "agent adviser advisor",
    "account-tie": "manager supervisor officer assessor lawyer underwriter",
    "account-wrench": "fitter mechanic technician engineer electrician maintenance",
    "account-hard-hat": "operator worker crew packer picker assembler welder inspector",
    "chef-hat": "baker cook chef",
    "account": (
        "staff clerk porter assistant receptionist team cleaner driver teller cashier checker "
        "scientist pharmacist radiographer therapist courier"
    ),
    TOOL: "scope endoscope gastroscope colonoscope instrument probe tool die mould jig fixture",
    "wheelchair": "wheelchair",
    "forklift": "forklift",
    "truck": "truck lorry van",
    "ambulance": "ambulance",
    "robot-mower": "agv amr shuttle",
    "cart": "cart trolley tug",
    "crane": "crane hoist",
}
_STANDING = {
    "bed": "bed cubicle bay ward cot",
    "hospital-box": "theatre theater",
    "radiology-box": "scanner xray mri ct",
    "microscope": "lab laboratory analyser analyzer",
    "door": "room office",
    "desk": "desk counter till bench station workstation",
    "gauge": "stand rig gauge",
    "seat": "chair seat",
    "saw-blade": "saw cutter guillotine",
    "axis-x-rotate-clockwise": "lathe turning",
    "axis-z-rotate-clockwise": "mill milling",
    "screw-lag": "drill drilling",
    "disc": "grind grinder grinding polish deburr",
    "rotate-360": "centrifuge",
    "scale-balance": "balance balancer scale weigher checkweigher",
    "spray": "paint painting wash washer",
    "stove": "oven furnace kiln autoclave steriliser sterilizer incubator dryer",
    "printer": "printer press",
    "pot-mix": "mixer",
    "server": "server computer",
    "garage-variant": "dock",
    MACHINE: (
        "machine robot cnc line weld welding moulding molding punch laser filler capper labeller "
        "labeler sealer wrapper palletiser palletizer cartoner"
    ),
}
_TRANSACTIONS = {
    PERSON: "patient customer visitor passenger clinic hospital nurse doctor triage ward porter",
    "test-tube": "sample specimen pathology lab laboratory",
    "pill": "prescription pharmacy dispensary",
    "phone": "call caller",
    "file-document": "claim application invoice case form ticket document",
    "bread-slice": "bakery loaf dough",
    GOODS: "parcel package carton pallet warehouse packing",
    PART: "part job factory machine batch product conveyor foundry casting",
}
_OTHERS = {  # offered, but never guessed
    "human-female": "person woman",
    "human-child": "person child",
    "human-cane": "person elderly",
    "human-wheelchair": "person wheelchair",
    "walk": "person",
    "car": "vehicle",
    "bus": "vehicle",
    "dolly": "vehicle trolley",
    "bed-empty": "bed stretcher",
    "medical-bag": "medicine",
    "cog": "part gear",
    "nut": "part",
    "cylinder": "part bar",
    "barrel": "drum",
    "shipping-pallet": "pallet",
    "bookshelf": "shelf rack",
    "table-furniture": "table",
    "sofa": "seat",
    "desktop-classic": "computer",
    "human-male-female": "toilet",
    "coffee": "break",
    "flower-tulip": "plant",
    "elevator-passenger": "lift",
    "stairs": "steps",
}


def _suggested(words: str, icons: dict[str, str], last_first: bool) -> str | None:
    found = re.findall(r"[a-z]+", words.lower().replace("x-ray", "xray"))
    for word in reversed(found) if last_first else found:
        for icon, suggesting in icons.items():
            if {word, word.removesuffix("s"), word.removesuffix("es")} & {*suggesting.split()}:
                return icon
    return None


def unit_icon(title: str, seems_equipment: bool) -> tuple[str, bool]:
    """A resource's icon, and whether it can go anywhere. A "machine operator" is a person."""
    icon = _suggested(title, _WALKERS | _STANDING, last_first=True)
    if icon:
        return icon, icon in _WALKERS
    return (MACHINE, False) if seems_equipment else ("account", True)


def machine_icon(name: str) -> str | None:
    """For one of several machines, such as the saw."""
    return _suggested(name, _STANDING, last_first=True)


def transaction_icon(titles: str) -> str:
    """From the titles in a model, the most telling first."""
    return _suggested(titles, _TRANSACTIONS, last_first=False) or PERSON


def suggested_icons(words: Sequence[str]) -> list[str]:
    """Those that a search's words suggest, whatever they are called; with none, all of these."""
    known = _TRANSACTIONS | _WALKERS | _STANDING | _OTHERS
    return [
        icon
        for icon, suggesting in known.items()
        if all(any(each.startswith(word) for each in suggesting.split()) for word in words)
    ]
