"""The most that Headrace accepts. Each limit's comment becomes its line in the manual."""

MODEL_BYTES = 20_000_000  # bytes in a model file
MODEL_NESTING = 20  # lists and mappings inside one another in a model file
MODEL_VALUES = 1_000_000  # values in a model file, counting each use of an alias in full
SECTION_ELEMENTS = 20_000  # elements in one section of a model, such as its steps
LIST_ENTRIES = 200_000  # entries in one list of a model, such as a timetable's counts
NAME_LENGTH = 200  # characters in a name
REFERENCE_DEPTH = 50  # schedules, scenarios or sub-processes that build on one another
CYCLE_DAYS = 3_660  # days in a rotating roster
PROBLEMS_LISTED = 1_000  # errors and warnings listed for one model

TABLE_BYTES = 250_000_000  # bytes in a CSV file or workbook
WORKBOOK_BYTES = 1_000_000_000  # bytes in a workbook, once unpacked
TABLE_ROWS = 5_000_000  # rows in a CSV file or sheet
TABLE_COLUMNS = 2_000  # columns in a CSV file or sheet
TABLE_CELLS = 25_000_000  # cells in a CSV file or sheet
