"""A report's prose: the methods paragraph with the settings that were really used, and its references."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from itertools import groupby

from deoexplore.io.wording import counted, listed
from deoexplore.labels.gold import ADJUDICATED, Gold
from deoexplore.labels.judgements import DEO, NON_DEO, OTHER, PUBLISHED
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import assess, tuning_note
from deoexplore.study.intervals import EXPLANATION
from deoexplore.study.pool_summaries import PoolSummary
from deoexplore.study.precision import TIES, TOP
from deoexplore.study.report_subject import Subject

CITATIONS = {"DLD09": "Danescu-Niculescu-Mizil et al. (2009)", "CP12": "Cheung and Penn (2012)"}
REFERENCES = [
    "Cheung, J. C. K. and Penn, G. (2012). Unsupervised detection of downward-entailing operators by maximizing "
    "classification certainty. Proceedings of EACL.",
    "Danescu-Niculescu-Mizil, C., Lee, L. and Ducott, R. (2009). Without a ‘doubt’? Unsupervised discovery of "
    "downward-entailing operators. Proceedings of NAACL.",
]
BOOTSTRAP_REFERENCE = (
    "Danescu-Niculescu-Mizil, C. and Lee, L. (2010). Don’t ‘have a clue’? Unsupervised co-learning of "
    "downward-entailing operators. Proceedings of ACL."
)


def references(runs: Sequence[Run]) -> list[str]:
    return [*REFERENCES, BOOTSTRAP_REFERENCE] if any(run.recipe.bootstrap for run in runs) else REFERENCES


def methods(subject: Subject) -> list[str]:
    """Paragraphs for a paper's methods section: on the ranking, the gold list and the scores."""
    gold_sentences = [*_gold(subject.gold), *_pools(subject.pools, subject.gold)]
    return [" ".join(_ranking(subject.runs)), " ".join(gold_sentences), _scoring(subject.runs, subject.gold)]


def _ranking(runs: Sequence[Run]) -> Iterator[str]:
    info, language = runs[0].corpus.info, runs[0].corpus.language
    yield (
        f"We ranked candidate downward-entailing operators (DEOs) in the corpus {info.name} ({language.name}; "
        f"{counted(info.documents, 'document')}, {counted(info.words, 'word')}) "
        f"with DEO Explore {version('deoexplore')}."
    )
    yield from dict.fromkeys(_part(run) for run in runs if run.recipe.where)
    yield from _word_list("negative polarity items (NPIs)", {run.settings.method: run.seeds for run in runs})
    yield from (_bootstrapping(run) for run in runs if run.recipe.bootstrap)
    well_known = {run.settings.method: run.well_known for run in runs}
    yield from _word_list("well-known DEOs, which are not scored,", well_known)
    yield from dict.fromkeys(run.method.description for run in runs)
    for candidates, alike in groupby(runs, _candidates):
        yield f"We ran {listed([_method(run) for run in alike])}, on {candidates}."
    for run in runs:
        if used := [f"{name} ({release})" for name, release in run.resources.items()]:
            yield f"The {run.settings.method} method used {listed(used)}."


def _scoring(runs: Sequence[Run], gold: Gold) -> str:
    return (
        f"We report average precision (AP) as in equation 24 of {CITATIONS['CP12']}: words that are unjudged or "
        "“other” are skipped, a gold item counts once at the best rank of its forms, and recall is over the "
        f"{counted(len(assess(runs[0], gold).deos), 'gold DEO')} found in the corpus, whether or not they passed the "
        f"cut-offs. The lower bound counts unjudged words as wrong, and coverage is the share of the top {TOP} with a "
        f"gold label. {TIES} {EXPLANATION} Chance is the mean AP of the same items in random order. {tuning_note(runs)}"
    ).strip()


def _part(run: Run) -> str:
    return f"We used only the documents with {listed(run.recipe.where)} ({counted(run.corpus.words, 'word')})."


def _bootstrapping(run: Run) -> str:
    method, recipe = run.settings.method, run.recipe
    how = run.method.npi_learning
    vetoed = f", with {_quoted(recipe.veto)} vetoed" if recipe.veto else ""
    return (
        f"For {method}, {counted(recipe.bootstrap, 'round')} of bootstrapping (Danescu-Niculescu-Mizil and Lee, 2010) "
        f"chose further NPIs {how}{vetoed}, and added {_quoted(run.learned_npis)}."
    )


def _word_list(what: str, lists: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The shortest of the methods' lists, and how each other one differs."""
    shortest = min(lists.values(), key=len)
    yield f"The {what} were {_quoted(shortest)}."
    methods_with: dict[tuple[str, ...], list[str]] = {}
    for method, words in lists.items():
        methods_with.setdefault(tuple(words), []).append(method)
    for words, names in methods_with.items():
        if not set(shortest).issubset(words):
            yield f"For {listed(names)} they were instead {_quoted(words)}."
        elif more := [word for word in words if word not in shortest]:
            yield f"For {listed(names)} they also included {_quoted(more)}."


def _method(run: Run) -> str:
    method, iterations = run.method, run.settings.iterations
    if iterations and method.iteration_name:
        return f"{method.title} for {counted(iterations, method.iteration_name)}"
    return method.title


def _candidates(run: Run) -> str:
    settings = run.settings
    units = ("lemmas" if settings.unit == "lemma" else "word forms") + " and phrases" * run.recipe.phrases
    return (
        f"{units} with cut-offs of {settings.min_contexts:,} in NPI contexts and {settings.min_corpus:,} in the corpus "
        f"({counted(len(run.ranking), 'candidate')})"
    )


def _gold(gold: Gold) -> Iterator[str]:
    own = {vote.annotator for votes in gold.patterns for vote in votes if not vote.adjudication} - set(PUBLISHED)
    papers = [citation for name, citation in CITATIONS.items() if name in gold.annotators]
    settled = sum(use.basis == ADJUDICATED for use in gold)
    frozen = f"version “{gold.version}”, " if gold.version else ""
    yield (
        f"The gold list ({frozen}SHA-256 {gold.hash[:12]}) has {counted(gold.counts[DEO], 'DEO')}, "
        f"{counted(gold.counts[NON_DEO], 'non-DEO')} and {counted(gold.counts[OTHER], 'word')} judged “other”."
    )
    if own:
        yield f"It draws on {counted(len(own), 'annotator')}{', by strict majority' if len(own) > 1 else ''}."
    if settled:
        yield f"Adjudication settled {counted(settled, 'item')}."
    if gold.disputed:
        yield f"It leaves out {counted(len(gold.disputed), 'word')} on which annotators were split."
    if papers:
        yield f"{'Other words take' if own else 'It has'} the labels printed by {listed(papers)}."
        yield "The papers print only part of their lists, so these figures are not comparable with theirs."


def _pools(pools: Sequence[PoolSummary], gold: Gold) -> Iterator[str]:
    """A sentence for each pool that has a part in this gold list."""
    for pool in pools:
        judged = len({word for word, _ in pool.votes(gold)})
        if judged:
            yield (
                f"The top {pool.depth:,} of {counted(len(pool.runs), 'run')} gave a pool of "
                f"{counted(len(pool.words), 'word' if pool.with_judged else 'unjudged word')}, which was shuffled and "
                f"shared among {counted(len(pool.annotators), 'annotator')} with an overlap of {pool.overlap:g}. "
                f"They judged {judged:,} of them."
            )


def _quoted(words: Sequence[str]) -> str:
    return listed([f"“{word}”" for word in words])
