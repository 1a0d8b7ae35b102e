"""A Blackboard pool zip: a pool (in Ultra, a question bank) for each part."""

import uuid
from collections.abc import Iterator, Sequence
from itertools import count

from quizsmith.output.platforms._content import Content, Element, Export, Pool, add, xml, zipped
from quizsmith.output.platforms._standalone import Item, add_choice_test, item_pools

SUFFIX = ".zip"

_BB = "http://www.blackboard.com/content-packaging/"


def write(title: str, pools: Sequence[Pool]) -> Export:
    # Between $$ and $$, maths would take a line of its own.
    content = Content(r"\({}\)", "@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-{}_1")
    groups, notes = item_pools(pools, content, asked_whole=("order", "match"), most_places=12)
    ids = (f"_{number}_1" for number in count(1))
    links = Element("cms_resource_link_list")
    resources = [
        (
            "assessment/x-bb-qti-pool",
            f"{title}: {name}",
            _pool(f"{title}: {name}", items, ids, links),
        )
        for name, items in groups.items()
    ]
    resources += [("course/x-bb-csresourcelinks", "CSResourceLinks", links)] * bool(len(links))
    manifest = Element("manifest", {"identifier": "man00001", "xmlns:bb": _BB})
    add(manifest, "organizations")
    listing = add(manifest, "resources")
    files = {".bb-package-info": b"cx.package.info.version=6.0\n"}
    for number, (kind, name, root) in enumerate(resources, start=1):
        base = f"res{number:05d}"
        named = {"xml:base": base, "bb:file": f"{base}.dat", "bb:title": name}
        add(listing, "resource", None, identifier=base, type=kind, **named)
        files[f"{base}.dat"] = xml(root)
    for name, data in content.images.items():
        sidecar = Element("lom", xmlns="http://www.imsglobal.org/xsd/imsmd_rootv1p2p1")
        add(sidecar, "relation/resource/identifier", f"{name}_1#/courses/quizsmith/{name}.png")
        files[f"csfiles/home_dir/__xid-{name}_1.png"] = data
        files[f"csfiles/home_dir/__xid-{name}_1.png.xml"] = xml(sidecar)
    notes.append("Blackboard's pools hold no marks: set them in the test.")
    return Export(zipped({"imsmanifest.xml": xml(manifest), **files}), notes)


def _pool(title: str, items: Sequence[Item], ids: Iterator[str], links: Element) -> Element:
    root = Element("questestinterop")
    assessment = add(root, "assessment", title=title)
    _add_metadata(assessment, "Assessment", next(ids))
    _add_text(add(add(assessment, "rubric", view="All"), "flow_mat", class_="Block"), "")
    _add_text(add(assessment, "presentation_material/flow_mat", class_="Block"), "")
    section = add(assessment, "section")
    _add_metadata(section, "Section", next(ids))
    for item in items:
        item_id = next(ids)
        _add_item(section, item, item_id)
        for image in item.images:
            link = add(links, "cms_resource_link")
            add(link, "courseId", "_1_1", **{"data-type": "blackboard.data.course.Course"})
            add(link, "parentId", item_id, parent_data_type="asiobject")
            add(link, "resourceId", f"{image}_1")
            add(link, "storageType", "PUBLIC")
            add(link, "aiState", "No")
            add(
                link,
                "id",
                next(ids),
                **{"data-type": "blackboard.platform.contentsystem.data.CSResourceLink"},
            )
    return root


def _add_item(section: Element, item: Item, item_id: str) -> None:
    element = add(section, "item", title=item.title, maxattempts="0")
    kind = (
        "Multiple Answer" if item.is_multiple else "Multiple Choice" if item.choices else "Numeric"
    )
    _add_metadata(element, "Item", item_id, kind)
    flow = add(element, "presentation/flow", class_="Block")
    _add_text(
        add(add(flow, "flow", class_="QUESTION_BLOCK"), "flow", class_="FORMATTED_TEXT_BLOCK"),
        item.text,
    )
    response = add(flow, "flow", class_="RESPONSE_BLOCK")
    processing = add(element, "resprocessing", scoremodel="SumOfScores")
    add(
        processing,
        "outcomes/decvar",
        varname="SCORE",
        vartype="Decimal",
        defaultval="0",
        minvalue="0",
    )
    right = add(processing, "respcondition", title="correct" if item.choices else uuid.uuid4().hex)
    test = add(right, "conditionvar")
    if item.choices:
        cardinality = "Multiple" if item.is_multiple else "Single"
        choices = add(
            add(response, "response_lid", ident="response", rcardinality=cardinality),
            "render_choice",
            shuffle="No",
        )
        idents = [uuid.uuid4().hex for _ in item.choices]
        for ident, text in zip(idents, item.choices, strict=True):
            label = add(add(choices, "flow_label", class_="Block"), "response_label", ident=ident)
            _add_text(add(label, "flow_mat", class_="FORMATTED_TEXT_BLOCK"), text)
        add_choice_test(test, item, idents, "response")
        add(right, "setvar", "SCORE.max", variablename="SCORE", action="Set")
    else:
        add(
            add(response, "response_num", ident="response", rcardinality="Single"),
            "render_fib",
            fibtype="Decimal",
        )
        add(test, "vargte", item.low, respident="response")
        add(test, "varlte", item.high, respident="response")
        add(test, "varequal", item.answer, respident="response", case="No")
    add(right, "displayfeedback", linkrefid="correct", feedbacktype="Response")
    wrong = add(processing, "respcondition", title="incorrect")
    add(wrong, "conditionvar/other")
    add(wrong, "setvar", 0, variablename="SCORE", action="Set")
    add(wrong, "displayfeedback", linkrefid="incorrect", feedbacktype="Response")
    for ident in ("correct", "incorrect"):
        block = add(
            add(element, "itemfeedback", ident=ident, view="All"), "flow_mat", class_="Block"
        )
        _add_text(add(block, "flow_mat", class_="FORMATTED_TEXT_BLOCK"), item.feedback)


def _add_text(parent: Element, html: str) -> None:
    add(parent, "material/mat_extension/mat_formattedtext", html, type="HTML")


def _add_metadata(
    parent: Element, level: str, object_id: str, kind: str = "Multiple Choice"
) -> None:
    metadata = add(parent, f"{level.lower()}metadata")
    fields = {
        "bbmd_asi_object_id": object_id,
        "bbmd_asitype": level,
        "bbmd_assessmenttype": "Pool",
        "bbmd_sectiontype": "Subsection",
        "bbmd_questiontype": kind,
        "bbmd_is_from_cartridge": "false",
        "bbmd_is_disabled": "false",
        "bbmd_negative_points_ind": "N",
        "bbmd_canvas_fullcrdt_ind": "false",
        "bbmd_all_fullcredit_ind": "false",
        "bbmd_numbertype": "none",
        "bbmd_partialcredit": "false",
        "bbmd_orientationtype": "vertical",
        "bbmd_is_extracredit": "false",
        "qmd_absolutescore_max": 0,
        "qmd_weighting": 0,
        "qmd_instructornotes": "",
    }
    for tag, value in fields.items():
        add(metadata, tag, value)
