"""The reports about players: results, certificates and seating."""

from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Cell, Chips, Money, Section
from tablectl.rules.blackjack.certificates import grand_stack


def results(data: ReportData) -> list[Section]:
    event = data.event
    tickets = {player.name: player.ticket for player in data.desk.players}
    totals = {score.name: Money(score.total) for score in event.scores}
    columns: dict[str, list[Cell]] = {
        "Place": [each.place for each in event.places],
        "Player": [each.name for each in event.places],
        "Ticket": [tickets.get(each.name) for each in event.places],
        "Score": [totals.get(each.name) for each in event.places],
        "Points": [each.points for each in event.places],
        "Prize": [Money(each.prize) if each.prize else None for each in event.places],
        "Bounties": [Money(cash) if (cash := event.bounties.won.get(p.name)) else None for p in event.places],
        "Knockouts": [event.bounties.knockouts.get(p.name) for p in event.places if event.bounties.asked],
        "Certificate": [_certificate(event.certificates_won.get(each.name)) for each in event.places],
        "Host's prize": [
            (event.finished and each.place == 1 and event.host_prize) or None for each in event.places
        ],
    }
    columns = {name: cells for name, cells in columns.items() if any(cell is not None for cell in cells)}
    still_in = "" if event.finished else f"{event.players_left} of {event.entrants} are still in."
    sections = [Section("Places", list(columns), list(zip(*columns.values(), strict=True)), note=still_in)]
    if event.scores:
        rounds = [f"Round {number + 1}" for number in range(len(event.scores[0].rounds))]
        rows = [
            (
                each.name,
                *(None if score is None else Money(score) for score in each.rounds),
                Money(each.total),
            )
            for each in event.scores
        ]
        sections.append(Section("Scores", ("Player", *rounds, "Total"), rows))
    if event.bonuses:
        won = [(name, Money(amount)) for name, amount in event.bonuses.items()]
        sections.append(Section("High hands", ("Player", "Won"), won))
    return sections


def _certificate(place: int | None) -> str | None:
    return None if place is None else f"Place {place}"


def certificates(data: ReportData) -> list[Section]:
    event, rules = data.event, data.house.blackjack
    held, earlier = event.certificates, data.desk.certificates
    won = [(name, _certificate(place), "") for name, place in event.certificates_won.items()]
    register = [
        (name, len(held[name]), ", ".join(map(str, held[name])), Chips(grand_stack(held, name, rules)))
        for name in sorted(held, key=str.casefold)
    ]
    sections = [
        Section("Won at this event", ("Player", "Certificate", "Signature"), won),
        Section(
            "Held after this event", ("Holder", "Certificates", "For places", "Grand-final stack"), register
        ),
    ]
    if rules.grand_final:
        entered = [each.name for each in data.desk.players if each.status != "ticket"]
        used = [
            (name, len(earlier.get(name, ())), Chips(grand_stack(earlier, name, rules))) for name in entered
        ]
        sections.append(Section("Used to enter", ("Player", "Certificates", "Starting stack"), used))
    return sections


def seating(data: ReportData) -> list[Section]:
    seats = data.event.seating
    by_name = [(each.name, each.table, each.seat) for each in sorted(seats, key=lambda s: s.name.casefold())]
    sections = [Section("By name", ("Player", "Table", "Seat"), by_name)]
    for table in dict.fromkeys(each.table for each in seats):
        rows = [
            (each.seat, each.name, None if each.stack is None else Chips(each.stack))
            for each in seats
            if each.table == table
        ]
        official = data.event.officials.get(table)
        note = f"The table's official is {official}." if official else ""
        sections.append(Section(f"Table {table}", ("Seat", "Player", "Chips"), rows, note=note))
    for contest in data.event.contests:
        if waiting := list(enumerate(contest.waiting, 1)):
            sections.append(Section(f"Waiting for table {contest.table}", ("Number", "Player"), waiting))
    return sections
