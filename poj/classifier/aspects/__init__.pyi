from .core import aspects as aspects
from .results import Aspects as Aspects
from .results import GroupSummary as GroupSummary
from .results import Mention as Mention
from .results import Suggestion as Suggestion
from .results import TopicSummary as TopicSummary
