from tablectl.storage import club_wall


def test_the_theme_and_a_message_reach_every_box_and_it_ends_while_one_is_cut_off(hall):
    def shown():
        looks = (hall.box(number).runner.club.look for number in (1, 2))
        return {(look.theme, look.message) for look in looks}

    club_wall.change(hall.floor.session.data, lambda _: club_wall.ClubWall(theme="ocean"), {})
    hall.floor.runner.say("Wrong", 60)
    hall.wait(3)
    assert shown() == {("ocean", "Wrong")}
    hall.floor.runner.say("", 0)
    hall.wait(3)
    assert shown() == {("ocean", "")}
    hall.floor.runner.say("Food is here", 20)
    hall.wait(3)
    hall.cut(2)
    hall.wait(14)
    assert shown() == {("ocean", "Food is here")}
    hall.wait(5)
    assert shown() == {("ocean", "")}
