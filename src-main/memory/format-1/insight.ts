export const INSIGHT = `
  CREATE INDEX tasks_by_end ON tasks (ended_at) WHERE ended_at IS NOT NULL;
  CREATE INDEX requests_by_time ON requests (asked_at);
  CREATE INDEX reuses_by_task ON reuses (task_id, how, request_id);
  CREATE INDEX places_by_time ON places (created_at);
  CREATE INDEX journal_by_time ON journal (made_at);
`;
