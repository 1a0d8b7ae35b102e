"""A Canvas quiz in QTI 1.2: a question group for each part, from which one variant is drawn."""

import uuid
from collections.abc import Sequence

from quizsmith.output.platforms._content import Content, Element, Export, Pool, add, xml, zipped
from quizsmith.output.platforms._standalone import Item, add_choice_test, item_pools

SUFFIX = ".zip"

_PLACES_KEPT = 4
"""Classic Quizzes keep no more of a typed answer."""


def write(title: str, pools: Sequence[Pool]) -> Export:
    content = Content(r"\({}\)", "%24IMS-CC-FILEBASE%24/images/{}.png")
    # With tick boxes a wrong tick cancels just one right one, so ticking them all could earn marks.
    groups, notes = item_pools(
        pools, content, asked_whole=("multi", "order", "match"), most_places=_PLACES_KEPT
    )
    # Canvas overwrites an earlier import that has the same identifiers.
    quiz_id = f"q{uuid.uuid4().hex}"
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    top = add(add(root, "assessment", ident=quiz_id, title=title), "section", ident="root_section")
    for number, (name, items) in enumerate(groups.items(), start=1):
        group = add(top, "section", ident=f"{quiz_id}g{number}", title=name)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", items[0].points)
        for index, item in enumerate(items):
            _add_item(group, f"{quiz_id}g{number}i{index}", item)
    images = {f"images/{name}.png": data for name, data in content.images.items()}
    files = {
        "imsmanifest.xml": xml(_manifest(quiz_id, list(images))),
        f"{quiz_id}/{quiz_id}.xml": xml(root),
        f"{quiz_id}/assessment_meta.xml": xml(
            _meta(quiz_id, title, sum(i[0].points for i in groups.values()))
        ),
    }
    return Export(zipped(files | images), notes)


def _add_item(group: Element, ident: str, item: Item) -> None:
    element = add(group, "item", ident=ident, title=item.title)
    kind = "multiple_choice" if item.choices else "numerical"
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, entry in (("question_type", f"{kind}_question"), ("points_possible", item.points)):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation = add(element, "presentation")
    add(presentation, "material/mattext", item.text, texttype="text/html")
    processing = add(element, "resprocessing")
    add(
        processing,
        "outcomes/decvar",
        varname="SCORE",
        vartype="Decimal",
        minvalue="0",
        maxvalue="100",
    )
    always = add(processing, "respcondition", continue_="Yes")
    add(always, "conditionvar/other")
    add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    right = add(processing, "respcondition", continue_="No")
    test = add(right, "conditionvar")
    add(right, "setvar", 100, varname="SCORE", action="Set")
    if item.choices:
        choices = add(
            add(presentation, "response_lid", ident="response1", rcardinality="Single"),
            "render_choice",
        )
        idents = [f"{ident}c{index}" for index in range(len(item.choices))]
        for own, text in zip(idents, item.choices, strict=True):
            add(
                add(choices, "response_label", ident=own),
                "material/mattext",
                text,
                texttype="text/html",
            )
        add_choice_test(test, item, idents, "response1")
    else:
        response = add(presentation, "response_str", ident="response1", rcardinality="Single")
        add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
        # With an exact value too, Canvas would make the range the same on both sides of it.
        add(test, "vargte", item.low, respident="response1")
        add(test, "varlte", item.high, respident="response1")
    add(
        add(element, "itemfeedback", ident="general_fb"),
        "flow_mat/material/mattext",
        item.feedback,
        texttype="text/html",
    )


def _meta(quiz_id: str, title: str, points: float) -> Element:
    meta = Element("quiz", identifier=quiz_id, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": title,
        "description": "",
        "quiz_type": "assignment",
        "points_possible": round(points, 4),
        "shuffle_answers": "false",
        "allowed_attempts": 1,
        "scoring_policy": "keep_highest",
    }
    for tag, value in settings.items():
        add(meta, tag, value)
    return meta


def _manifest(quiz_id: str, images: Sequence[str]) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{quiz_id}m", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    quiz = add(resources, "resource", identifier=quiz_id, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{quiz_id}/{quiz_id}.xml")
    add(quiz, "dependency", identifierref=f"{quiz_id}meta")
    meta_type = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    others = [(f"{quiz_id}meta", meta_type, f"{quiz_id}/assessment_meta.xml")]
    others += [(f"{quiz_id}f{n}", "webcontent", path) for n, path in enumerate(images)]
    for identifier, kind, path in others:
        add(
            add(resources, "resource", identifier=identifier, type=kind, href=path),
            "file",
            href=path,
        )
    return manifest
