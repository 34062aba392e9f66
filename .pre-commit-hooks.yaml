- id: lakeflow-cdk-validate
  name: lakeflow-cdk validate
  description: Checks the Databricks bundles that the changed files belong to, offline.
  entry: lakeflow-cdk validate --changed
  language: node
  files: (?i)\.(ya?ml|json|[cm]?[jt]s|py|sql|ipynb|scala|r|toml|txt)$
  # One run sees all files, so that a mistake is told once.
  require_serial: true
  # Warnings do not fail the hook, and would otherwise be hidden.
  verbose: true
