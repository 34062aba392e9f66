export const IF = { task_key: 'if', condition_task: { left: '1', op: 'EQUAL_TO', right: '1' } };
