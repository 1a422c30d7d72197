"""Methods that people know from AnyLogic or Java, and what to use here instead."""

_BY_ADVICE = {
    "use time()": "getTime",
    "use toTimeoutInCalendar": "toTimeout",
    "use differenceInCalendarUnits": "differenceInDateUnits",
    "use selectValues, selectFirstValue or selectAndDoForEach with SQL": "selectFrom getResult",
    "use selectAndDoForEach, whose lambda is given each row": "selectResultSet",
    "use executeStatement with SQL": "insertInto deleteFrom update prepareStatement",
    "use executeStatement, selectValues and the other SQL functions": "getDatabaseConnection",
    "use executeStatement with CREATE TABLE": "createTableElementDatabaseBuilder",
    "use executeStatement, with ? for each value": "sqlSetObject castTypesBack",
    "use selectAndDoForEach, and the row's getObject or getString": "sqlGetObject",
    "use selectFirstValue with a class, such as Double.class": "castTypes castNumberTypes",
    "logging is always on: use logToDB or traceToDB": "isLoggingToDB isLoggingClassToDB",
    "use getDistanceGIS for the distance between two places": "createTrajectoryGIS",
    "use inspectOf": "inspectOfLink_xjal toStringAlignedNameValues layoutTypeToString",
    "use a list's add": "joinArrays_xjal",
    "use run.on_start": "prepareBeforeExperimentStart_xjal",
    "use the --workers option": "getPerformanceParallelWorkersCount_xjal",
    "use lists of numbers": "convertMarkupSegmentDescriptors_xjal",
    "a model reads no files itself: use tables, and selectValues": (
        "getCanonicalPath findExistingFile createURL_xjal"
    ),
    "use traceln": "print println printf",
}
LEFT_OUT = {name: advice for advice, names in _BY_ADVICE.items() for name in names.split()}
