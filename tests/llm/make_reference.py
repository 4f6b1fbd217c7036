"""Writes reference.json: what the published models give in transformers.

Run it again when the catalog's pins change: `.venv/bin/python tests/llm/make_reference.py`.
"""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer

from agentd.llm import catalog, pull

SYSTEM = "You control a house. Answer in one short sentence."
QUESTION = "It is 21.5 degrees in the kitchen and the back door is open. What should I close?"
ENGLISH = ["Turn ON the kitchen light!", "dim it to 25%, please", "Zoë's unbelievably naïve café"]
MULTILINGUAL = [*ENGLISH[:2], "把主驾车窗打开一半", "Mach das Licht  im Büro aus"]


def language() -> dict[str, object]:
    folder = pull.reference("tiny")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    published = Tokenizer.from_file(str(folder / "tokenizer.json"))
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": QUESTION}]
    text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    prompt = published.encode(text).ids
    logits = model(torch.tensor([prompt])).logits[0, -1]
    best = logits.log_softmax(-1).topk(40)
    texts = [*ENGLISH, *MULTILINGUAL[2:], " set 1024;\n\n  then 🙂 we've\tdone"]
    return {
        "tokens": {text: published.encode(text).ids for text in texts},
        "system": SYSTEM,
        "question": QUESTION,
        "prompt": prompt,
        "best": best.indices.tolist(),
        "log_probabilities": [round(value, 3) for value in best.values.tolist()],
    }


def embeddings(profile: str, texts: list[str]) -> dict[str, list[float]]:
    source = catalog.profile(profile).encoder
    file = hf_hub_download(source.repo, "tokenizer.json", revision=source.revision)
    tokenizer = Tokenizer.from_file(file)
    tokenizer.no_padding()
    model = AutoModel.from_pretrained(source.repo, revision=source.revision)
    vectors = {}
    for text in texts:
        mean = model(torch.tensor([tokenizer.encode(text).ids])).last_hidden_state[0].mean(0)
        vectors[text] = [round(value, 4) for value in (mean / mean.norm()).tolist()]
    return vectors


if __name__ == "__main__":
    with torch.no_grad():
        reference = {
            "language": language(),
            "tiny": embeddings("tiny", ENGLISH),
            "multilingual": embeddings("multilingual", MULTILINGUAL),
        }
    text = json.dumps(reference, ensure_ascii=False, separators=(",", ":"))
    Path(__file__).with_name("reference.json").write_text(text + "\n", encoding="utf-8")
