// Unpacks what drill_page.py packed. Safari has no DecompressionStream before 16.4.

/** @param {string} packed @returns {Variant[]} */
function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(fflate.gunzipSync(bytes)));
}
