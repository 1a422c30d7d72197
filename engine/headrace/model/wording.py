from headrace.wording import listed, quoted, suggestion, unknown

__all__ = ["listed", "quoted", "suggestion", "unknown"]
