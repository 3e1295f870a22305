"""The one vocabulary. A key, a scan, a tap on the desk and a line of a script all become one of these.

Amounts are in hundredths (see `amounts`), and cards are as in `cards.card`.
"""

from tablectl.model.commands.base import *  # noqa: F403
from tablectl.model.commands.blackjack import *  # noqa: F403
from tablectl.model.commands.floor import *  # noqa: F403
from tablectl.model.commands.hand import *  # noqa: F403
from tablectl.model.commands.night import *  # noqa: F403
from tablectl.model.commands.table import *  # noqa: F403
