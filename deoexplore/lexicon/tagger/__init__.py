"""The supertagger of Blunsom and Baldwin (2006): a linear-chain CRF trained by pseudo-likelihood."""
