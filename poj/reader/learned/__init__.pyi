from .archive import Archive as Archive
from .language_ngrams import LanguageModel as LanguageModel
from .lemmas import Lemmas as Lemmas
from .lexicon import Lexicon as Lexicon
from .names import NameModel as NameModel
from .segmenter import Segmenter as Segmenter
from .syllable_lm import SyllableLM as SyllableLM
from .tagger import Tagger as Tagger
