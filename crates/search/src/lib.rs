//! A parallel principal variation search for chess, generic over its evaluator.
