"""Small seeded models, built on the spot."""

import string

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

WORDS = "who where what is the won race mira moved to in sold bread garden went kitchen".split()
SIZES = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}


def wordpiece(segments=True):
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    core = Tokenizer(models.WordPiece({p: i for i, p in enumerate(pieces)}, unk_token="[UNK]"))
    core.normalizer = normalizers.BertNormalizer()
    core.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    core.decoder = decoders.WordPiece()
    core.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return _wrap(core, segments)


def bytelevel():
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces += sorted(pre_tokenizers.ByteLevel.alphabet())
    core = Tokenizer(models.BPE({p: i for i, p in enumerate(pieces)}, []))
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = decoders.ByteLevel()
    core.post_processor = processors.RobertaProcessing(("[SEP]", 3), ("[CLS]", 2))
    return _wrap(core, segments=False)


def _wrap(core, segments):
    names = ["input_ids", "attention_mask", *(["token_type_ids"] if segments else [])]
    special = {f"{name}_token": f"[{name.upper()}]" for name in "pad unk cls sep mask".split()}
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, model_input_names=names, model_max_length=512, **special
    )


def build(kind="bert", head="QuestionAnswering", tokenizer=None, layers=4, seed=0, **settings):
    tokenizer = tokenizer or wordpiece()
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(tokenizer),
        num_hidden_layers=layers,
        pad_token_id=0,
        initializer_range=0.2,
        **SIZES | settings,
    )
    torch.manual_seed(seed)
    auto = getattr(transformers, f"AutoModelFor{head}" if head else "AutoModel")
    return auto.from_config(config).eval(), tokenizer


def save(folder, **options):
    for part in build(**options):
        part.save_pretrained(folder)
    return str(folder)


def adapter(base, folder):
    """Save an untrained LoRA adapter for the tiny model in the folder `base`."""
    import peft

    network, _ = build()
    network.name_or_path = base
    adapted = peft.get_peft_model(network, peft.LoraConfig(task_type="QUESTION_ANS"))
    adapted.save_pretrained(folder, save_embedding_layers=False)
    return str(folder)
