import { notebook } from '../code-builders';
import { AT_NOTEBOOK } from './builders';

export const CASES = {
  'code-not-read': [
    [
      'warning',
      'is not a Jupyter notebook',
      ...['{', '{"cells": [], "metadata": {}, "nbformat": 4}'].map((text) =>
        notebook('%run ./setup', undefined, { files: { 'setup.ipynb': text } }),
      ),
      AT_NOTEBOOK,
    ],
  ],
};
