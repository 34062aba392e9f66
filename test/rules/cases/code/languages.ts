import { task } from '../builders';
import { cells, notebook, onCluster, pipelineWith, withFiles } from '../code-builders';
import { AT_NOTEBOOK } from './builders';

const onWarehouse = (path, text) =>
  withFiles(task({ notebook_task: { notebook_path: path, warehouse_id: 'w' } }), { [path]: text });

export const CASES = {
  'notebook-language': [
    [
      'error',
      'has Python code',
      onWarehouse('n.py', cells('print(1)')),
      onWarehouse('n.py', cells('%sql\nSELECT 1', '%md\nText', '# A comment')),
      AT_NOTEBOOK,
    ],
    [
      'error',
      'has Python code',
      ...['python\n-- MAGIC print(1)', 'md\n-- MAGIC Text'].map((cell) =>
        onWarehouse('n.sql', `-- Databricks notebook source\n-- MAGIC %${cell}\n`),
      ),
      'notebook_path: n.sql',
    ],
    ['warning', 'no Scala', notebook('%scala\nval a = 1'), onCluster({}, '%scala\nval a = 1'), AT_NOTEBOOK],
  ],
  'pipeline-cell-skipped': [
    [
      'warning',
      'the %run cell',
      ...['%run ./lib', '%pip install a'].map((cell) => pipelineWith('p.py', cells(cell))),
      '- notebook:',
    ],
  ],
  'cell-split-in-block': [
    [
      'warning',
      'indented cell separator',
      ...['    # COMMAND ----------\n', ''].map((line) => notebook(`def load():\n    a = 1\n${line}    return a`)),
      AT_NOTEBOOK,
    ],
  ],
};
