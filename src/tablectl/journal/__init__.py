"""The durable record of a night. It knows nothing of the rules, only bytes."""

from tablectl.journal.faults import NotSaved
from tablectl.journal.journal import Journal, JournalReader
from tablectl.journal.redaction import Redactor
from tablectl.journal.schema import Entry

__all__ = ["Entry", "Journal", "JournalReader", "NotSaved", "Redactor"]
