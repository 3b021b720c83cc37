from .clusters import Cluster as Cluster
from .duplicates import Duplicate as Duplicate
from .index import Index as Index
from .index import Result as Result
from .index import load_index as load_index
