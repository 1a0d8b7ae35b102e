"""Gets the model that recognises text, and runs it on a picture of a number."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.listing import digest
from quizsmith.runtime.reading import read_bytes
from quizsmith.scanning.ink import Floats

REPOSITORY = "PaddlePaddle/PP-OCRv6_small_rec_onnx"
REVISION = "b8f84f0b80c529de40b4fbb3544b84fa7233a513"
NETWORK, SETTINGS = "inference.onnx", "inference.yml"
DIGESTS = {
    NETWORK: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
    SETTINGS: "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1",
}
HOW_TO_GET = (
    f"Scan again when you are online, or download {NETWORK} and {SETTINGS} from {REPOSITORY} "
    f"on the Hugging Face hub, and name their folder with {setting('model')}."
)
HEIGHT = 48

_LOOKALIKES = {
    "0": "0Oo〇○",
    "1": "1l|i",
    "2": "2Zz",
    "3": "3",
    "4": "4hyч",
    "5": "5",
    "6": "6b",
    "7": "7",
    "8": "8",
    "9": "9gq",
    ".": ".,·、。，．",
    "-": "-−–—一_~",
    "/": "/",
    "%": "%",
}
ALPHABET = "".join(_LOOKALIKES)


@dataclass(frozen=True)
class Model:
    path: Path
    columns: tuple[tuple[int, ...], ...]
    """The network's classes that count as no character, and then as each of `ALPHABET`."""

    def chances(self, dark: Floats) -> Floats:
        """A row for each step along the picture. What a row lacks of 1 is some other character."""
        session = _session(self.path)
        pixels = np.broadcast_to(1 - 2 * dark, (1, 3, *dark.shape)).astype(np.float32)
        classes = session.run(None, {session.get_inputs()[0].name: pixels})[0][0]
        return np.stack([classes[:, list(group)].sum(axis=1) for group in self.columns], axis=1)


def open_model(folder: Path) -> Model:
    import yaml

    try:
        text = read_bytes(folder / SETTINGS, 10**7)
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        characters = ["", *yaml.load(text, loader)["PostProcess"]["character_dict"], " "]
        fits = _load(folder / NETWORK).get_outputs()[0].shape[-1] == len(characters)
    except Exception:  # The runtime's errors share no narrower class.
        fits = False
    if not fits:
        cause = f"it does not hold the model's {NETWORK} and {SETTINGS}, or they are damaged."
        remedy = f"Download both from {REPOSITORY} on the Hugging Face hub."
        raise InputError(cause, remedy, file=folder)
    groups = [{"", " "}, *map(set, _LOOKALIKES.values())]
    columns = (tuple(n for n, c in enumerate(characters) if c in group) for group in groups)
    return Model(folder / NETWORK, tuple(columns))


def fetch_model() -> Path:
    """Its folder in the hub's cache. The hub is asked only for what is not there, or is damaged."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name, expected in DIGESTS.items():
        kept = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        if isinstance(kept, str) and digest(path := Path(kept)) == expected:
            continue
        try:
            is_damaged = isinstance(kept, str)
            path = Path(
                hf_hub_download(
                    REPOSITORY, name, revision=REVISION, token=False, force_download=is_damaged
                )
            )
        except Exception:  # The hub's client passes on its HTTP library's errors.
            raise InputError("the model could not be downloaded.", HOW_TO_GET) from None
        if digest(path) != expected:
            path.resolve().unlink()
            path.unlink(missing_ok=True)
            raise InputError(f"the downloaded {name} is not the one expected.", HOW_TO_GET)
    return path.parent


def _load(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    # It would keep a plan for every width of picture.
    options.enable_mem_pattern = False
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


_session = lru_cache(maxsize=1)(_load)
