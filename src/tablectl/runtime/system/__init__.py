"""The service that does as root what the table may not, and the table's link to it.

`messages.py` is all that can be asked. `link.py` runs in the table, and `service.py` as root.
"""
