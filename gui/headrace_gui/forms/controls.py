"""Qt's controls, changed to suit a narrow form that scrolls and has one undo history."""
