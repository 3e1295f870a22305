"""The one vocabulary. A key, a scan, a tap on the desk and a line of a script all become one of these.

Amounts are in hundredths (see `amounts`), and cards are as in `cards.card`.
"""

from tablectl.commands.base import *  # noqa: F403
from tablectl.commands.blackjack import *  # noqa: F403
from tablectl.commands.floor import *  # noqa: F403
from tablectl.commands.hand import *  # noqa: F403
from tablectl.commands.night import *  # noqa: F403
from tablectl.commands.table import *  # noqa: F403
