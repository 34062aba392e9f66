import { job } from '../builders';

export const local = (path, files, more = {}) => ({
  'databricks.yml': job({ tasks: [{ task_key: 'a', notebook_task: { notebook_path: path } }] }, more),
  ...files,
});
