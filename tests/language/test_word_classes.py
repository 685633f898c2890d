import pytest

from deoexplore.language.word_classes import recognise, universal_tags

# Each tag is followed by its class, as the tagset's own manual describes it.
SAMPLES = {
    "UPOS": "NOUN NOUN  PROPN PROPN  UPosTag=VERB|Mood=Ind VERB  SUBST NOUN  PREP ADP  . PUNCT",
    "Penn": "PRP PRON  PRP$ DET  VBD VERB  MD AUX  NNS NOUN  NNP PROPN  JJR ADJ  IN ADP  -LRB- PUNCT  VVZ VERB",
    "CLAWS 5": "PNP PRON  PRP ADP  VVD VERB  VBZ AUX  NN2 NOUN  NP0 PROPN  AJ0-NN1 ADJ  AV0 ADV  AT0 DET  PUN PUNCT",
    "CLAWS 7": "pphs2 PRON  vvd VERB  vm AUX  nn1_vv0 NOUN  np1 PROPN  jj% ADJ  ii21 ADP  md ADJ  rr ADV  nn121 NOUN",
    "Brown and LOB": "at DET  nn-tl NOUN  np$ PROPN  bedz* AUX  pps+md PRON  ql ADV  fw-nn NOUN  .-hl PUNCT  CD-CD NUM",
    "Penn historical": "PRO PRON  VBP VERB  N NOUN  NS NOUN  NPR PROPN  P ADP  Q DET  ADJ+N NOUN  BED AUX  C SCONJ",
    "STTS": "ART DET  NN NOUN  NE PROPN  VVFIN VERB  VAFIN AUX  ADJA ADJ  APPR ADP  PPER PRON  $. PUNCT",
    "TreeTagger, French and Italian": "DET:ART DET  NOM NOUN  NAM PROPN  VER:pres VERB  PRP ADP  PRO:PER PRON",
    "CGN and Alpino": "N(soort,ev) NOUN  WW(pv,tgw) VERB  VZ(init) ADP  LID(bep) DET",
    "Prague": "NNFS1-----A---- NOUN  VB-S---3P-AA--- VERB  RR--6---------- ADP  AAFS1----1A---- ADJ",
    "EAGLES and MULTEXT-East": "ncmp000 NOUN  np00000 PROPN  sps00 ADP  vmip3s0 VERB  aq0fs0 ADJ  Ncfsry NOUN  rg ADV",
    "DELPH-IN": "n_-_c_le NOUN  v_np_le VERB  aj_-_i_le ADJ  p_np_i_le ADP",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_tagset_is_recognised_and_mapped(name):
    tags, classes = SAMPLES[name].split()[::2], SAMPLES[name].split()[1::2]
    assert (recognise(tags), universal_tags(tags)) == (name, classes)


def test_a_parser_may_have_filled_the_gaps_in_a_files_tags():
    assert universal_tags(["PNP", "VVD", "NN2", "AT0", "NNS", "", "?!x"]) == "PRON VERB NOUN DET NOUN X X".split()  # noqa: SIM905


def test_punctuation_does_not_decide_the_tagset():
    assert universal_tags(["NNS", ",", "RB", "NNP", "."]) == ["NOUN", "PUNCT", "ADV", "PROPN", "PUNCT"]
