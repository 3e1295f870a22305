"""The durable record of a night. It knows nothing of the rules, only bytes."""

from tablectl.storage.journal.faults import NotSaved
from tablectl.storage.journal.journal import Journal, JournalReader
from tablectl.storage.journal.redaction import Redactor
from tablectl.storage.journal.schema import Entry

__all__ = ["Entry", "Journal", "JournalReader", "NotSaved", "Redactor"]
