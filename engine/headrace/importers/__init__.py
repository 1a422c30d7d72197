"""From what users already have (spreadsheets, logs, calendars, BPMN) to parts of a model."""
