"""What the page's script does with what it is sent."""

import re

from talemoot.web.markup.packing import PHRASES


def unpacked(packed):
    return re.sub("\uf8ff(.)|[\ue000-\uf8fe]", lambda code: code[1] or PHRASES[ord(code[0]) - 0xE000], packed)


def patched(pieces, patch):
    steps = ([unpacked(step)] if isinstance(step, str) else pieces[step[0] : sum(step)] for step in patch)
    return [piece for step in steps for piece in step]
