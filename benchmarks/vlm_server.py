"""Serve granite-docling on loopback as an OpenAI-compatible endpoint, for benchmarks/vlm.py.

    python benchmarks/vlm_server.py [--port 8080] [--dtype bfloat16]

It needs torch, transformers and Pillow, and answers one request at a time.
"""

import argparse
import base64
import io
import json
from http.server import BaseHTTPRequestHandler, HTTPServer

import torch
from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor

MODEL = "ibm-granite/granite-docling-258M"


def answer(request: dict, processor, model) -> dict:
    parts = {part["type"]: part for part in request["messages"][0]["content"]}
    picture = Image.open(io.BytesIO(base64.b64decode(parts["image_url"]["image_url"]["url"].split(",")[1])))
    messages = [{"role": "user", "content": [{"type": "image"}, parts["text"]]}]
    prompt = processor.apply_chat_template(messages, add_generation_prompt=True)
    # Left to itself, the processor enlarges every picture to 2,048 pixels, at three times the cost.
    size = {"longest_edge": max(picture.size)}
    inputs = processor(text=prompt, images=[picture], size=size, return_tensors="pt").to(model.dtype)
    tokens = model.generate(**inputs, max_new_tokens=request["max_tokens"], do_sample=False, use_cache=True)
    reply = tokens[0, inputs["input_ids"].shape[1] :]
    text = processor.decode(reply, skip_special_tokens=request.get("skip_special_tokens", True))
    reason = "stop" if reply[-1] == model.generation_config.eos_token_id else "length"
    return {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": reason}]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--dtype", default="bfloat16", help="float32 is faster on a CPU without bfloat16")
    arguments = parser.parse_args()
    processor = AutoProcessor.from_pretrained(MODEL)
    model = AutoModelForImageTextToText.from_pretrained(MODEL, dtype=getattr(torch, arguments.dtype))

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(answer(request, processor, model)).encode()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body)

    HTTPServer(("127.0.0.1", arguments.port), Handler).serve_forever()


if __name__ == "__main__":
    main()
