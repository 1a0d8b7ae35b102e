import io
import re

import pytest

from quizsmith.app.grading.desk import Desk


def answers(build, part):
    found = [answer for group in Desk(build).groups(part) for answer in group.answers]
    return sorted(found, key=lambda answer: answer.booklet)


def shown(reply):
    return re.findall(r'name="shown" value="(\w+)"', reply.text)


def test_a_stale_tab_confirms_only_what_it_showed_and_still_stands(client, exam, scanned):
    stamps = shown(client.get(f"{exam}/parts/1a"))
    first, second, _ = Desk(scanned).groups("1a")[0].answers
    client.post(f"{exam}/answers/{first.id}/reading", data={"reading": "999"})
    client.post(f"{exam}/parts/1a/confirm", data={"shown": stamps[:2]})
    marks = {answer.id: answer.marks for answer in answers(scanned, "1a")}
    assert (marks.pop(first.id), marks.pop(second.id), *marks.values()) == (0, second.points, None)


def test_names_are_hidden_until_asked_for(client, exam):
    assert "Bo Chen" not in client.get(f"{exam}/parts/1a").text
    client.post(f"{exam}/names")
    assert "Bo Chen" in client.get(f"{exam}/parts/1a").text


def test_credit_for_a_mistake_is_set_once(client, exam, scanned):
    answer = answers(scanned, "1a")[0]
    mistake = Desk(scanned).question(answer.id).parts[0].mistakes[0]
    client.post(f"{exam}/answers/{answer.id}/reading", data={"reading": mistake.shown})
    what = re.search(r'name="what" value="(.+?)"', client.get(f"{exam}/parts/1a/rules").text)[1]
    client.post(f"{exam}/parts/1a/credit", data={"what": what, "marks": "0,5"})
    assert answers(scanned, "1a")[0].marks == 0.5


def test_a_part_is_amended_and_a_refusal_names_the_fields(client, exam, scanned):
    refused = client.post(f"{exam}/parts/1a/amend", data={"ruling": "drop", "only": "on"})
    assert "“On this paper only” needs “Paper”." in refused.text
    client.post(f"{exam}/parts/1a/amend", data={"ruling": "full-marks"})
    assert all(answer.marks == answer.points for answer in answers(scanned, "1a"))


@pytest.mark.parametrize(("action", "extras", "aside"), [("extra", 1, 0), ("aside", 0, 1)])
def test_an_unknown_page_is_placed(client, exam, scanned, action, extras, aside):
    desk = Desk(scanned)
    id = desk.booklets()[0].id
    assert client.get(f"{exam}/pages/stray").status_code == 200
    client.post(f"{exam}/pages/stray", data={"action": action, "booklet": f"in {id}"})
    assert (len(desk.booklet(id).extras), len(desk.summary().aside)) == (extras, aside)


def test_a_booklet_is_given_a_student_from_a_roster(client, exam, scanned):
    id = Desk(scanned).booklets()[0].id
    client.post(f"{exam}/roster", data={"roster": (io.BytesIO(b"name,id\nDee Eze,9\n"), "c.csv")})
    assert "Dee Eze (9)" in client.get(f"{exam}/booklets/{id}").text
    client.post(f"{exam}/booklets/{id}", data={"name": "Dee Eze (9)"})
    assert Desk(scanned).booklet(id).student.id == "9"


def test_a_disagreement_is_shown_and_settled(client, exam, scanned):
    answer = answers(scanned, "1a")[0]
    Desk(scanned, "Bo").set_reading(answer.id, "999")
    Desk(scanned, "Cy").confirm({answer.id: answer.reading})
    id = re.search(r'name="id" value="(.+?)"', client.get(f"{exam}/disagreements").text)[1]
    client.post(f"{exam}/disagreements/0", data={"id": id})
    assert answers(scanned, "1a")[0].state == "person"


def test_a_file_of_responses_is_loaded(client, exam, scanned):
    for page in (scanned / "scanned").iterdir():
        page.unlink()
    file = io.BytesIO(b"id,1a answers\n2,4321.5\n"), "responses.csv"
    client.post(f"{exam}/responses", data={"responses": file})
    assert 'value="4321.5"' in client.get(f"{exam}/grid").text


def test_a_known_mistake_that_looks_like_the_reading_is_one_click_away(client, exam, scanned):
    answer = answers(scanned, "1a")[0]
    mistake = Desk(scanned).question(answer.id).parts[0].mistakes[0].shown
    client.post(f"{exam}/answers/{answer.id}/reading", data={"reading": f"99{mistake}"})
    assert f'name="reading" value="{mistake}"' in client.get(f"{exam}/answers/{answer.id}").text
