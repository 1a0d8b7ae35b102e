"""A crib sheet's words, in which a formula such as “error rate = 1 − accuracy” is plain text."""

import re

from markdown_it.tree import SyntaxTreeNode

from quizsmith.output.html.writer import Writer

_SIGNS = tuple("=≈+−×÷/±≤≥")
_SPACED_SIGN = re.compile(f"(?:^| )(?:{'|'.join(map(re.escape, _SIGNS))}|&lt;|&gt;)(?: |$)")


class UnbrokenSigns(Writer):
    """No line ends just before or after a sign."""

    def _node(self, node: SyntaxTreeNode) -> str:
        html = super()._node(node)
        if node.type == "softbreak":
            before, after = node.previous_sibling, node.next_sibling
            is_at_a_sign = (before and before.content.endswith(_SIGNS)) or (
                after and after.content.startswith(_SIGNS)
            )
            return "\xa0" if is_at_a_sign else html
        if node.type == "text":
            return _SPACED_SIGN.sub(lambda sign: sign[0].replace(" ", "\xa0"), html)
        return html
