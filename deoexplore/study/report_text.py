"""A report's prose: the methods paragraph with the settings that were really used, and its references."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from itertools import groupby

from deoexplore.io.wording import counted, listed
from deoexplore.labels.gold import ADJUDICATED, Gold
from deoexplore.labels.judgements import DEO, NON_DEO, OTHER, PUBLISHED
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import TUNED, assess, was_tuned
from deoexplore.study.intervals import EXPLANATION
from deoexplore.study.pools import Pool
from deoexplore.study.precision import TIES, TOP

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
_NAMES = {
    "baseline": f"the baseline score of {CITATIONS['DLD09']}",
    "distillation": f"the distillation of {CITATIONS['DLD09']}",
    "certainty": f"the certainty heuristic of {CITATIONS['CP12']}",
}


def references(runs: Sequence[Run]) -> list[str]:
    return [*REFERENCES, BOOTSTRAP_REFERENCE] if any(run.recipe.bootstrap for run in runs) else REFERENCES


def methods(runs: Sequence[Run], gold: Gold, pools: Sequence[Pool]) -> list[str]:
    """Paragraphs for a paper's methods section."""
    info, language = runs[0].corpus.info, runs[0].corpus.language
    ranking = [
        f"We ranked candidate downward-entailing operators (DEOs) in the corpus {info.name} ({language.name}; "
        f"{counted(info.documents, 'document')}, {counted(info.words, 'word')}) "
        f"with DEO Explore {version('deoexplore')}."
    ]
    ranking += dict.fromkeys(_part(run) for run in runs if run.recipe.where)
    seeds = {run.settings.method: run.recipe.npis_in(language) for run in runs}
    ranking += _word_list("negative polarity items (NPIs)", seeds)
    ranking += [_bootstrapping(run) for run in runs if run.recipe.bootstrap]
    ranking += _word_list(
        "well-known DEOs, which are not scored,", {run.settings.method: run.well_known for run in runs}
    )
    if any(run.settings.method in _NAMES for run in runs):
        ranking.append(
            "In the published methods each NPI gives one context: the words to its left, back to the nearest comma, "
            "semicolon or sentence start. Empty contexts, and those with a well-known DEO, are discarded."
        )
    if any(run.settings.method == "rate" for run in runs):
        ranking.append(
            "The rate method estimates by EM how often each word’s tokens license an NPI, with nearer words weighing "
            "more. It shrinks rare words’ estimates, and weights each word by its resemblance to the best scorers. "
            "Some groups of licensers, such as superlatives, compete for credit but are not ranked."
        )
    for candidates, alike in groupby(runs, _candidates):
        ranking.append(f"We ran {listed([_method(run) for run in alike])}, on {candidates}.")
    scoring = (
        f"We report average precision (AP) as in equation 24 of {CITATIONS['CP12']}: words that are unjudged or "
        "“other” are skipped, a gold item counts once at the best rank of its forms, and recall is over the "
        f"{counted(len(assess(runs[0], gold).deos), 'gold DEO')} found in the corpus, whether or not they passed the "
        f"cut-offs. The lower bound counts unjudged words as wrong, and coverage is the share of the top {TOP} with a "
        f"gold label. {TIES} {EXPLANATION} Chance is the mean AP of the same items in random order."
    )
    if was_tuned(runs):
        scoring += f" {TUNED}"
    return [" ".join(ranking), " ".join([_gold(gold), *_pools(pools, gold)]), scoring]


def _part(run: Run) -> str:
    return f"We used only the documents with {listed(run.recipe.where)} ({counted(run.corpus.words, 'word')})."


def _bootstrapping(run: Run) -> str:
    method, recipe = run.settings.method, run.recipe
    how = "by their spread over licensers" if method == "rate" else f"as in section 6 of {CITATIONS['CP12']}"
    vetoed = f", with {_quoted(recipe.veto)} vetoed" if recipe.veto else ""
    return (
        f"For {method}, {counted(recipe.bootstrap, 'round')} of bootstrapping (Danescu-Niculescu-Mizil and Lee, 2010) "
        f"chose further NPIs {how}{vetoed}, and added {_quoted(run.bootstrap.learned['npi'].tolist())}."
    )


def _word_list(what: str, lists: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The shortest of the methods' lists, and how each other one differs."""
    shortest = min(lists.values(), key=len)
    yield f"The {what} were {_quoted(shortest)}."
    for method, words in lists.items():
        if not set(shortest).issubset(words):
            yield f"For {method} they were instead {_quoted(words)}."
        elif more := [word for word in words if word not in shortest]:
            yield f"For {method} they also included {_quoted(more)}."


def _method(run: Run) -> str:
    method, iterations = run.settings.method, run.settings.iterations
    name = _NAMES.get(method, f"DEO Explore’s {method} method")
    step = "EM iteration" if method == "distillation" else "iteration"
    return f"{name} for {counted(iterations, step)}" if iterations and method != "baseline" else name


def _candidates(run: Run) -> str:
    settings = run.settings
    units = ("lemmas" if settings.unit == "lemma" else "word forms") + " and phrases" * run.recipe.phrases
    return (
        f"{units} with cut-offs of {settings.min_contexts:,} in NPI contexts and {settings.min_corpus:,} in the corpus "
        f"({counted(len(run.ranking), 'candidate')})"
    )


def _gold(gold: Gold) -> str:
    own = {vote.annotator for votes in gold.patterns for vote in votes if not vote.adjudication} - set(PUBLISHED)
    papers = [citation for name, citation in CITATIONS.items() if name in gold.annotators]
    settled = sum(use.basis == ADJUDICATED for use in gold)
    frozen = f"version “{gold.version}”, " if gold.version else ""
    sentences = [
        f"The gold list ({frozen}SHA-256 {gold.hash[:12]}) has {counted(gold.counts[DEO], 'DEO')}, "
        f"{counted(gold.counts[NON_DEO], 'non-DEO')} and {counted(gold.counts[OTHER], 'word')} judged “other”.",
        own and f"It draws on {counted(len(own), 'annotator')}{', by strict majority' * (len(own) > 1)}.",
        settled and f"Adjudication settled {counted(settled, 'item')}.",
        gold.disputed and f"It leaves out {counted(len(gold.disputed), 'word')} on which annotators were split.",
        papers and f"{'Other words take' if own else 'It has'} the labels printed by {listed(papers)}.",
        papers and "The papers print only part of their lists, so these figures are not comparable with theirs.",
    ]
    return " ".join(str(sentence) for sentence in sentences if sentence)


def _pools(pools: Sequence[Pool], gold: Gold) -> Iterator[str]:
    """A sentence for each pool that has a part in this gold list."""
    for pool in pools:
        judged = sum(
            any(vote.annotator in pool.assigned for use in gold.uses_of(word) for vote in use.votes)
            for word in pool.words
        )
        if judged and pool.language == gold.language:
            yield (
                f"The top {pool.depth:,} of {counted(len(pool.runs), 'run')} gave a pool of "
                f"{counted(len(pool.words), 'word' if pool.with_judged else 'unjudged word')}, which was shuffled and "
                f"shared among {counted(len(pool.assigned), 'annotator')} with an overlap of {pool.overlap:g}. "
                f"They judged {judged:,} of them."
            )


def _quoted(words: Sequence[str]) -> str:
    return listed([f"“{word}”" for word in words])
