// "Find my slip": the student types the values that they got on the way, and sees the first that went astray.

/** For after a wrong answer that matches no known mistake. Null if the part has no steps on the way.
 * @param {Variant} variant @param {Part} part @param {Record<string, Answer>} given The student's answers, by label.
 * @returns {HTMLElement | null} */
function slipFinder(variant, part, given) {
  return null;
}
