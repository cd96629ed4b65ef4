"""Two whole evenings, with real processes."""

import re

from tests.support.processes import Computer, eventually, play_until


def test_a_family_of_four_one_of_them_with_a_screen_reader(computer, tmp_path):
    options = ("--bind", "127.0.0.1", "--port", 0, "--pace", 0.1, "--password", "supper")
    mum = computer.screen("host", "--name", "Mum", *options)
    join = ("join", f" http://{mum.expect(r'fifteen join ([^ ]+)')[1].strip()}/ ")
    dad = computer.screen(*join, "--name", "Dad", "--password", "supper", size=(120, 40))
    gran = computer.start(*join, "--plain", "--name", "Gran", FIFTEEN_PASSWORD="supper")
    kid = computer.start(*join, "--name", "Zoë", FIFTEEN_PASSWORD="supper")
    gran.expect("up to Mum to start")
    kid.expect("up to Mum to start")
    dad.expect("up to Mum to start")
    gran.type("say Deal, dear!")
    dad.expect('Gran says: "Deal, dear!"')
    mum.give("s")
    play_until(lambda: "Waiting for Gran" in mum.text, mum, dad, kid)
    mum.give("m")
    mum.choose("x")
    gran.expect("20 seconds for you")
    play_until(lambda: "Showdown" in gran.out, mum, dad, gran, kid)
    assert re.search(r"you have \d+ \(the \w+ of \w+\)", gran.out)

    # Zoë's laptop dies, revives with no need of the password, and dies for good.
    kid.kill()
    kid = computer.start(*join, "--name", "Zoë")
    kid.expect("You are Zoë,")
    kid.kill()
    mum.expect("offline")
    # Someone who has been dealt in must stand up before they can be given a seat.
    eventually(lambda: "Hand 2." in gran.out, lambda: gran.out)
    with Computer(tmp_path / "spare") as spare:
        kid = spare.start(*join, "--name", "Zoë", FIFTEEN_PASSWORD="supper")
        kid.expect("You are Zoë 2")
        mum.expect("Zoë 2")
        mum.give("m")
        mum.choose("v1")
        mum.choose(mum.expect(r"\[(\d)\] Zoë 2")[1] + "y")
        gran.expect("gives Zoë's seat to Zoë 2")
        mum.give("m")
        mum.choose("wy")
        gran.expect("calls the last hand")
        play_until(lambda: "Final standings" in gran.out, mum, dad, gran, kid)
    dad.expect("Final standings")
    assert not set(gran.out) & set("♣♦♥♠│▁█\x1b")
    assert re.search(r"\d hands?: .*Gran [-+]\d", computer.run("history").out)


def test_an_office_lunch_where_people_come_and_go(computer):
    # Six keepers would spend most of this test checking each other's shuffles.
    options = "--bots", 1, "--tables", 1, "--pace", 0.05, "--chips", 1000, "--no-sealed-deal"
    host = computer.host(*options)

    def arrive(name):
        person = computer.start("join", host.address, "--name", name)
        person.expect(f"You are {name}")
        return person

    office = [arrive(name) for name in ("Ann", "Bob", "Chen", "Dee", "Eve")]
    ann, bob, chen, *_ = office
    office.append(finn := arrive("Finn"))
    play_until(lambda: "You sit down" in finn.out, *office)
    eventually(lambda: "Ada gives up the seat" in ann.out, lambda: ann.out)

    office.append(gus := arrive("Gus"))
    gus.expect("the table is full")
    bob.type("kick Ann")
    bob.expect("Only the table's owner")
    ann.type("quit\nyes")
    ann.wait()
    office.remove(ann)
    play_until(lambda: "You sit down" in gus.out, *office)
    eventually(lambda: "You run the table" in bob.out, lambda: bob.out)

    office.append(ann := arrive("Ann"))  # the same name, so the same player
    bob.type("kick chen\nyes")
    play_until(lambda: "You sit down" in ann.out, *office)
    assert chen.wait() == 1 and "removed you" in chen.err
    bob.type("last hand\nyes")
    bob.expect("You call the last hand")
    play_until(lambda: "8. " in ann.out.partition("Final standings")[2], *office)
    final = ann.out.partition("Final standings")[2]
    assert sum(map(int, re.findall(r"(?:has|have) (\d+) chips?", final))) == 8 * 1000
