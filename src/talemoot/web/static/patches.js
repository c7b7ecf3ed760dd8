// Puts together the HTML that web/markup has written short, and web/patches.py has sent in pieces.
export const unpacked = (packed, markup) =>
  packed.replace(/\uf8ff(.)|[\ue000-\uf8fe]/g, (code, literal) => literal ?? markup[code.charCodeAt(0) - 0xe000]);

export const patched = (pieces, patch, markup) =>
  patch.flatMap((step) => (typeof step === "string" ? unpacked(step, markup) : pieces.slice(step[0], step[0] + step[1])));
