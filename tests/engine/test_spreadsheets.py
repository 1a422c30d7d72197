from headrace.importers.replay import write_table
from headrace.tables import Table, read_table


def test_a_written_table_is_safe_to_open_and_reads_back_as_it_was(tmp_path):
    rows = [(1.0, "=1+1"), (2.0, "+ extras"), (3.0, "@home"), (4.0, "'tis plain"), (5.0, None)]
    write_table(Table(["at", "kind"], rows), tmp_path / "t.csv")
    assert "1,'=1+1" in (tmp_path / "t.csv").read_text("utf-8")
    assert read_table(tmp_path / "t.csv").rows == rows
