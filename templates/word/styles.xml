<?xml version="1.0" encoding="UTF-8"?>
{# The styles that pandoc names. Sizes are in half points, and spaces in twentieths. #}
{% macro sized(scale) %}<w:sz w:val="{{ (2 * size * scale) | round | int }}"/>{% endmacro %}
{% macro paragraph(id, name) %}<w:style w:type="paragraph" w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/>{{ caller() }}</w:style>{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>{{ sized(1) }}<w:lang w:val="{{ language }}"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
{% for id, name in [("BodyText", "Body Text"), ("FirstParagraph", "First Paragraph"), ("BlockText", "Block Text")] %}
{% call paragraph(id, name) %}<w:pPr><w:keepLines/><w:spacing w:before="120" w:after="80"/></w:pPr>{% endcall %}
{% endfor %}
{% call paragraph("Asked", "Asked") %}<w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="100" w:after="60"/></w:pPr>{% endcall %}
{% call paragraph("Compact", "Compact") %}<w:pPr><w:keepNext/><w:spacing w:before="30" w:after="30"/></w:pPr>{% endcall %}
{% call paragraph("SourceCode", "Source Code") %}<w:pPr><w:keepLines/><w:spacing w:before="120" w:after="120"/></w:pPr>{% endcall %}
{% call paragraph("Title", "Title") %}<w:rPr><w:b/>{{ sized(1.6) }}</w:rPr>{% endcall %}
{% for level in (1, 2, 3) %}
{% call paragraph("Heading%d" % level, "heading %d" % level) %}<w:pPr><w:keepNext/><w:spacing w:before="320" w:after="60"/><w:outlineLvl w:val="{{ level - 1 }}"/></w:pPr><w:rPr><w:b/>{{ sized(1.35 - level / 10) }}</w:rPr>{% endcall %}
{% endfor %}
<w:style w:type="character" w:styleId="VerbatimChar"><w:name w:val="Verbatim Char"/><w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>{{ sized(0.9) }}</w:rPr></w:style>
<w:style w:type="table" w:default="1" w:styleId="Table"><w:name w:val="Table"/><w:tblPr>
<w:tblBorders>{% for side in ("top", "left", "bottom", "right", "insideH", "insideV") %}<w:{{ side }} w:val="single" w:sz="4" w:space="0" w:color="000000"/>{% endfor %}</w:tblBorders>
<w:tblCellMar><w:left w:w="110" w:type="dxa"/><w:right w:w="110" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr></w:style>
</w:styles>
