from headrace.cli import program

program()
