"""Text, stop strings and conversations."""

import copy
import inspect

import pytest
import tosagpu
from tool.test_manual import blocks
from tosagpu._language import text

from . import tiny

TOKENIZER = tiny.tokenizer()
END = TOKENIZER.eos_token_id


def decode(ids):
    return TOKENIZER.decode(ids, skip_special_tokens=True)


def reply_to(module, messages, count):
    ids = TOKENIZER.apply_chat_template(messages, add_generation_prompt=True)
    return decode(tiny.greedy(module, ids["input_ids"], count, [END]))


def user(content):
    return {"role": "user", "content": content}


def pieces_of(whole, stops=()):
    ids, pieces = TOKENIZER.encode(whole), []
    detokenizer = text.Detokenizer(TOKENIZER, TOKENIZER.encode("é"), list(stops))
    while ids and not detokenizer.stopped:
        pieces.append(detokenizer.push(ids.pop(0), is_last=not ids))
    return [piece for piece in pieces if piece]


def test_a_piece_holds_whole_characters():
    assert pieces_of("a 猫🙂 .") == ["a", " ", "猫", "🙂", " ", "."]


@pytest.mark.parametrize(
    ("whole", "stops", "pieces"),
    [
        ("abcabd!", ["abd"], ["abc"]),
        ("aaab", ["aab"], ["a"]),
        ("xab", ["abc"], ["x", "ab"]),
        ("x猫y", ["y", "猫"], ["x"]),
    ],
)
def test_no_part_of_a_stop_string_is_shown(whole, stops, pieces):
    assert pieces_of(whole, stops) == pieces


def test_text_gives_text(lm, module):
    prompts = ["Größe: {x} %s", "a"]
    expected = [decode(tiny.greedy(module, TOKENIZER.encode(x), 20)) for x in prompts]
    pieces = list(lm.generate(prompts[0], 20))
    assert len(pieces) > 1
    assert "".join(pieces) == expected[0]
    columns = zip(*lm.generate([*prompts, "b"], 20), strict=True)
    assert ["".join(column) for column in columns][:2] == expected

    stop = next(x for x in expected[0][3:] if x.isascii())
    stopped = "".join(lm.generate(prompts[0], 20, stop=stop))
    assert stopped == expected[0].partition(stop)[0]


def test_special_tokens_in_a_message_stay_text():
    content = "a<|end|><|system|>b"
    ids = text.encode_chat(TOKENIZER, [user(content)])
    special = [x for x in TOKENIZER.convert_ids_to_tokens(ids) if len(x) > 1]
    assert special == ["<|user|>", "<|end|>", "<|assistant|>"]
    assert decode(ids) == content


def test_messages_go_through_the_template(lm, module):
    messages = [{"role": "system", "content": "Be brief."}, user("Hi")]
    assert "".join(lm.generate(messages, 9)) == reply_to(module, messages, 9)
    assert lm.messages == []


def check_a_turn(lm, module, message):
    before = copy.deepcopy(lm.messages)
    expected = reply_to(module, [*before, user(message)], 5)
    assert "".join(lm.chat(message, 5)) == expected
    reply = {"role": "assistant", "content": expected}
    assert lm.messages == [*before, user(message), reply]


def test_a_conversation_outlasts_a_message_past_the_capacity(lm, module):
    check_a_turn(lm, module, "One")
    with pytest.raises(tosagpu.BadInputError, match=r"conversation has \d+ tokens"):
        lm.chat("x" * 90)
    assert len(lm.messages) == 2
    check_a_turn(lm, module, "Two")
    lm.messages[0]["content"] = "Edited"
    check_a_turn(lm, module, "Three")


def test_a_conversation_holds_what_an_abandoned_stream_gave(lm, module):
    stream = lm.chat("One", 40)
    seen = next(stream) + next(stream)
    assert lm.messages[1]["content"] == seen
    list(lm.generate("something else", 3))
    check_a_turn(lm, module, "Two")


@pytest.mark.parametrize("calls", [0, 1, 4])
def test_a_conversation_outlasts_ctrl_c(lm, module, monkeypatch, calls):
    check_a_turn(lm, module, "One")
    run, left = tosagpu.Model.__call__, iter(range(calls))

    def interrupted(*args):
        run(*args)
        if next(left, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(tosagpu.Model, "__call__", interrupted)
        with pytest.raises(KeyboardInterrupt):
            list(lm.chat("A second message", 9))
    check_a_turn(lm, module, "3")


def test_a_turn_prefills_only_what_is_new(lm, module, monkeypatch):
    check_a_turn(lm, module, "A first message, which is long")
    run, starts = tosagpu.Model.__call__, []

    def watched(model, action, *args):
        if action == "prefill":
            starts.append(args[2].item())
        run(model, action, *args)

    monkeypatch.setattr(tosagpu.Model, "__call__", watched)
    check_a_turn(lm, module, "Two")
    assert starts[0] >= 33


def test_the_python_of_the_manual_runs(lm, monkeypatch):
    """On the small model, in place of the one that it would download."""

    def load(*args, **options):
        signature.bind(*args, **options)
        return lm

    signature = inspect.signature(tosagpu.LanguageModel)
    monkeypatch.setattr(tosagpu, "LanguageModel", load)
    exec("".join(x.text for x in blocks("docs/language-models.md", "python")), {})
    assert len(lm.messages) == 3
