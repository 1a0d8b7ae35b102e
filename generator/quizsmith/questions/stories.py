"""Settings for questions: who was measured, on what, in which units and over what range."""

from collections.abc import Iterable
from dataclasses import dataclass
from inspect import cleandoc

from quizsmith.questions.problem import Problem
from quizsmith.working.steps import Cell
from quizsmith.working.text import counted, listed


@dataclass(frozen=True)
class Measure:
    """A quantity whose plausible values run from `low` to `high` in steps of `step`."""

    name: str
    column: str
    """Its name in a data frame."""
    unit: str
    """In the plural, so that it can follow a number."""
    low: float
    high: float
    step: float = 1
    effect: float = 0
    """A plausible change in the story's response for one more unit."""

    @property
    def units(self) -> str:
        """To follow "in": "thousands of dollars"."""
        return self.unit.replace("thousand ", "thousands of ")

    @property
    def heading(self) -> str:
        """For the top of a column: "Floor area (m²)"."""
        name = self.name[0].upper() + self.name[1:]
        return name if self.unit in self.name else f"{name} ({self.unit})"

    def at(self, value: Cell) -> str:
        """To follow "when": "the floor area is 60 m²"."""
        return f"the {self.name} is {counted(value, self.unit)}"


def named(measures: Iterable[Measure]) -> str:
    """Their names in a sentence: "the age and the weight"."""
    return listed(f"the {measure.name}" for measure in measures)


@dataclass(frozen=True)
class Category:
    name: str
    column: str
    levels: tuple[str, ...]


@dataclass(frozen=True)
class Story:
    """`owner` keeps data on `subjects`, and would like to predict `response` or `outcome`."""

    owner: str
    """Starts a sentence: "An estate agent"."""
    subject: str
    subjects: str
    response: Measure
    measures: tuple[Measure, ...]
    categories: tuple[Category, ...]
    outcome: Category
    """Two classes, the one of interest first. Either can follow "the subject" or its plural."""

    def problem(self, prompt: str, /, *blocks: str, **values: object) -> Problem:
        """As `stated`, and the text may also use the story's fields, such as `{{ owner }}`."""
        return stated(prompt, *blocks, **(vars(self) | values))


def stated(prompt: str, /, *blocks: str, **values: object) -> Problem:
    """A problem whose prompt is followed by `blocks`, such as tables, just as they are."""
    places = (f"{{{{ _blocks[{index}] }}}}" for index in range(len(blocks)))
    return Problem("\n\n".join([cleandoc(prompt).strip(), *places]), _blocks=blocks, **values)


STORIES = (
    Story(
        "An estate agent",
        "flat",
        "flats",
        Measure("sale price", "price", "thousand dollars", 180, 620, 5),
        (
            Measure("floor area", "area", "m²", 40, 130, 1, 2.2),
            Measure("building age", "age", "years", 2, 60, 1, -1.1),
            Measure("distance to the centre", "distance", "km", 1, 20, 1, -5),
            Measure("walk to the station", "walk", "minutes", 2, 28, 1, -1.8),
            Measure("balcony size", "balcony", "m²", 2, 18, 1, 2.5),
        ),
        (
            Category("district", "district", ("east", "north", "south", "west")),
            Category("heating", "heating", ("electric", "gas", "oil")),
            Category("parking", "parking", ("garage", "street", "yard")),
        ),
        Category("result", "result", ("sold", "stayed unsold")),
    ),
    Story(
        "An online grocer",
        "customer",
        "customers",
        Measure("monthly spending", "spend", "dollars", 90, 480, 5),
        (
            Measure("age", "age", "years", 19, 72, 1, 1.2),
            Measure("yearly income", "income", "thousand dollars", 24, 120, 1, 1.4),
            Measure("time as a member", "tenure", "months", 2, 48, 1, 1.6),
            Measure("weekly time in the app", "browsing", "minutes", 5, 60, 1, 1.5),
            Measure("usual delivery wait", "wait", "hours", 2, 30, 1, -2.4),
        ),
        (
            Category("region", "region", ("city", "coast", "hills", "suburb")),
            Category("device", "device", ("laptop", "phone", "tablet")),
            Category("plan", "plan", ("basic", "family", "premium")),
        ),
        Category("status", "status", ("left", "stayed")),
    ),
    Story(
        "A heart clinic",
        "patient",
        "patients",
        Measure("systolic blood pressure", "pressure", "mmHg", 105, 170),
        (
            Measure("age", "age", "years", 30, 80, 1, 0.45),
            Measure("weight", "weight", "kg", 54, 112, 1, 0.35),
            Measure("weekly exercise", "exercise", "hours", 0, 12, 1, -1.2),
            Measure("daily salt intake", "salt", "grams", 3, 15, 1, 1.1),
            Measure("resting pulse", "pulse", "beats a minute", 52, 96, 1, 0.2),
        ),
        (
            Category("diet", "diet", ("mixed", "pescatarian", "vegan", "vegetarian")),
            Category("smoking", "smoking", ("current", "former", "never")),
            Category("type of work", "work", ("desk", "manual", "shift")),
        ),
        Category("follow-up", "followup", ("relapsed", "stayed well")),
    ),
    Story(
        "A running club",
        "runner",
        "runners",
        Measure("half-marathon time", "time", "minutes", 82, 150),
        (
            Measure("weekly distance", "distance", "km", 30, 80, 1, -0.4),
            Measure("age", "age", "years", 24, 64, 1, 0.45),
            Measure("weight", "weight", "kg", 50, 95, 1, 0.4),
            Measure("running experience", "experience", "years", 1, 14, 1, -0.8),
            Measure("longest training run", "longest", "km", 10, 30, 1, -0.7),
        ),
        (
            Category("training surface", "surface", ("road", "track", "trail", "treadmill")),
            Category("coaching", "coaching", ("group", "online", "personal")),
            Category("training time", "session", ("evening", "midday", "morning")),
        ),
        Category("season", "season", ("got injured", "stayed fit")),
    ),
    Story(
        "A marketing agency",
        "campaign",
        "campaigns",
        Measure("revenue", "revenue", "thousand dollars", 120, 560, 5),
        (
            Measure("TV budget", "tv", "thousand dollars", 10, 90, 1, 1.9),
            Measure("search budget", "search", "thousand dollars", 2, 40, 1, 2.8),
            Measure("radio budget", "radio", "thousand dollars", 1, 25, 1, 2.1),
            Measure("duration", "duration", "days", 7, 56, 1, 1.4),
            Measure("delivery charge", "delivery", "dollars", 1, 14, 1, -5.5),
        ),
        (
            Category("season", "season", ("autumn", "spring", "summer", "winter")),
            Category("audience", "audience", ("families", "retirees", "students")),
            Category("offer", "offer", ("coupon", "gift", "trial")),
        ),
        Category("result", "result", ("paid off", "lost money")),
    ),
    Story(
        "A coffee chain",
        "café",
        "cafés",
        Measure("quarterly revenue", "revenue", "thousand dollars", 50, 190),
        (
            Measure("seating", "seats", "seats", 12, 70, 1, 0.8),
            Measure("weekly opening time", "hours", "hours", 45, 98, 1, 0.7),
            Measure("walk from the station", "walk", "minutes", 1, 22, 1, -1.5),
            Measure("storefront width", "frontage", "metres", 3, 16, 1, 1.9),
            Measure("menu size", "menu", "items", 14, 48, 1, 0.5),
        ),
        (
            Category("site", "site", ("airport", "campus", "mall", "street")),
            Category("ownership", "ownership", ("chain", "franchise", "partner")),
            Category("food", "food", ("cakes", "meals", "sandwiches")),
        ),
        Category("result", "result", ("closed", "stayed open")),
    ),
    Story(
        "A fruit cooperative",
        "orchard",
        "orchards",
        Measure("harvest", "harvest", "tonnes", 90, 380, 5),
        (
            Measure("tree age", "age", "years", 4, 40, 1, 1.6),
            Measure("planted area", "area", "hectares", 3, 22, 1, 6),
            Measure("weekly watering", "water", "mm", 10, 60, 1, 1.2),
            Measure("frost season", "frost", "days", 2, 34, 1, -2.2),
            Measure("hive count", "hives", "hives", 2, 28, 1, 2),
        ),
        (
            Category("soil", "soil", ("chalk", "clay", "loam", "sand")),
            Category("crop", "crop", ("apples", "pears", "plums")),
            Category("slope", "slope", ("gentle", "moderate", "steep")),
        ),
        Category("result", "result", ("passed", "failed")),
    ),
    Story(
        "A freight firm",
        "truck",
        "trucks",
        Measure("weekly fuel use", "fuel", "litres", 220, 680, 5),
        (
            Measure("usual load", "load", "tonnes", 4, 26, 1, 6),
            Measure("weekly driving time", "driving", "hours", 20, 56, 1, 4.5),
            Measure("age", "age", "years", 1, 16, 1, 4),
            Measure("daily idling time", "idling", "minutes", 10, 80, 1, 0.9),
            Measure("driver experience", "experience", "years", 1, 30, 1, -1.8),
        ),
        (
            Category("depot", "depot", ("east", "north", "south", "west")),
            Category("cargo", "cargo", ("food", "steel", "timber")),
            Category("route", "route", ("city", "highway", "rural")),
        ),
        Category("result", "result", ("broke down", "kept running")),
    ),
    Story(
        "A language school",
        "learner",
        "learners",
        Measure("test score", "score", "points", 110, 290, 1),
        (
            Measure("weekly study time", "study", "hours", 1, 16, 1, 3.5),
            Measure("age", "age", "years", 18, 66, 1, -0.5),
            Measure("time abroad", "abroad", "weeks", 1, 30, 1, 1.4),
            Measure("class size", "size", "people", 6, 28, 1, -1.2),
            Measure("journey to class", "journey", "minutes", 5, 60, 1, -0.3),
        ),
        (
            Category("language", "language", ("French", "German", "Italian", "Spanish")),
            Category("format", "format", ("blended", "classroom", "online")),
            Category("goal", "goal", ("study", "travel", "work")),
        ),
        Category("result", "result", ("dropped out", "finished")),
    ),
    Story(
        "A dairy",
        "cow",
        "cows",
        Measure("weekly milk yield", "milk", "litres", 120, 290, 1),
        (
            Measure("daily feed", "feed", "kg", 14, 30, 1, 3.5),
            Measure("time since calving", "calving", "weeks", 6, 42, 1, -1.6),
            Measure("daily water intake", "water", "litres", 60, 125, 1, 0.7),
            Measure("daily grazing time", "grazing", "hours", 1, 13, 1, 1.5),
            Measure("age", "age", "months", 28, 96, 1, 0.4),
        ),
        (
            Category("breed", "breed", ("Ayrshire", "Guernsey", "Holstein", "Jersey")),
            Category("bedding", "bedding", ("rubber", "sand", "straw")),
            Category("pasture", "pasture", ("hill", "meadow", "river")),
        ),
        Category("result", "result", ("fell ill", "stayed well")),
    ),
    Story(
        "A city council",
        "library",
        "libraries",
        Measure("daily lending", "loans", "books", 130, 560, 5),
        (
            Measure("stock", "stock", "thousand books", 12, 90, 1, 2),
            Measure("weekly opening time", "hours", "hours", 24, 66, 1, 2.6),
            Measure("seating", "seats", "seats", 15, 85, 1, 1.1),
            Measure("walk to the bus stop", "walk", "minutes", 1, 18, 1, -4),
            Measure("time since renovation", "renovation", "years", 1, 35, 1, -1.7),
        ),
        (
            Category("area", "area", ("downtown", "harbour", "suburb", "village")),
            Category("building", "building", ("historic", "modern", "shared")),
            Category("staffing", "staffing", ("mixed", "paid", "volunteer")),
        ),
        Category("result", "result", ("expanded", "stayed small")),
    ),
    Story(
        "A travel company",
        "cottage",
        "cottages",
        Measure("nightly rate", "rate", "dollars", 90, 420, 5),
        (
            Measure("living space", "space", "m²", 35, 120, 1, 1.5),
            Measure("walk to the beach", "beach", "minutes", 2, 40, 1, -2),
            Measure("distance to the shops", "shops", "km", 1, 16, 1, -3),
            Measure("terrace size", "terrace", "m²", 4, 36, 1, 1.6),
            Measure("time since decorating", "decorating", "months", 3, 60, 1, -0.6),
        ),
        (
            Category("view", "view", ("fields", "garden", "sea", "woods")),
            Category("heating", "heating", ("electric", "gas", "wood")),
            Category("access", "access", ("lane", "road", "track")),
        ),
        Category("result", "result", ("sold out", "had vacancies")),
    ),
)
