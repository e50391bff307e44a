interface ActionType {
  /** How the audit log's page says it. */
  phrase: string;
  /** Whether it can change who is signed in or what they may read. Such an action clears the access caches. */
  changesAccess: boolean;
}

/** Everything that the audit log records, as `subject.verb`. */
const ACTIONS = {
  "user.add": { phrase: "Added a person", changesAccess: true },
  "user.set_password": { phrase: "Set a password", changesAccess: true },
  "user.change_password": { phrase: "Changed their password", changesAccess: true },
  "user.reset_link": { phrase: "Made a reset link", changesAccess: true },
  "user.change_role": { phrase: "Changed a role", changesAccess: true },
  "user.deactivate": { phrase: "Deactivated a person", changesAccess: true },
  "user.reactivate": { phrase: "Reactivated a person", changesAccess: true },
  "user.link_sso": { phrase: "Linked an account", changesAccess: true },
  "user.unlink_sso": { phrase: "Unlinked an account", changesAccess: true },
  "user.change_email": { phrase: "Changed an address", changesAccess: true },
  "user.cancel_link": { phrase: "Cancelled a one-time link", changesAccess: false },
  "user.sign_in_by_link": { phrase: "Signed in by a one-time link", changesAccess: true },
  "user.end_access": { phrase: "Ended all access after a takeover", changesAccess: true },
  "user.sign_out": { phrase: "Signed out", changesAccess: true },
  "user.request_reset": { phrase: "Asked for a reset link by mail", changesAccess: false },
  "user.choose_mail": { phrase: "Chose what they get by mail", changesAccess: false },
  "user.unsubscribe": { phrase: "Unsubscribed", changesAccess: false },
  "user.set_digest": { phrase: "Scheduled their digest", changesAccess: false },
  "user.end_digest": { phrase: "Turned off their digest", changesAccess: false },
  "agent.create": { phrase: "Added an agent", changesAccess: true },
  "agent.delete": { phrase: "Deleted an agent", changesAccess: true },
  "agent.change_owner": { phrase: "Changed an owner", changesAccess: true },
  "agent.read_fleet": { phrase: "Changed what an agent reads", changesAccess: true },
  "key.create": { phrase: "Made a key", changesAccess: true },
  "key.revoke": { phrase: "Revoked a key", changesAccess: true },
  "key.restrict": { phrase: "Limited a key or app to filing", changesAccess: true },
  "key.connect": { phrase: "Connected an app", changesAccess: true },
  "key.disconnect": { phrase: "Disconnected an app", changesAccess: true },
  "share.add": { phrase: "Shared an agent", changesAccess: true },
  "share.end": { phrase: "Ended a share", changesAccess: true },
  "link.create": { phrase: "Made a public link", changesAccess: false },
  "link.revoke": { phrase: "Ended a public link", changesAccess: true },
  "report.delete": { phrase: "Deleted a report", changesAccess: false },
  "report.pin": { phrase: "Pinned a report", changesAccess: false },
  "report.unpin": { phrase: "Unpinned a report", changesAccess: false },
  "question.answer": { phrase: "Answered a question", changesAccess: false },
  "question.decline": { phrase: "Declined a question", changesAccess: false },
  "question.withdraw": { phrase: "Withdrew a question", changesAccess: false },
  "note.add": { phrase: "Left a note", changesAccess: false },
  "note.delete": { phrase: "Deleted a note", changesAccess: false },
  "series.schedule": { phrase: "Set a schedule", changesAccess: false },
  "series.add_rule": { phrase: "Added a threshold", changesAccess: false },
  "series.update_rule": { phrase: "Changed a threshold", changesAccess: false },
  "series.remove_rule": { phrase: "Removed a threshold", changesAccess: false },
  "series.dismiss": { phrase: "Dismissed an item", changesAccess: false },
  "series.settings": { phrase: "Changed how a series is read", changesAccess: false },
  "series.archive": { phrase: "Archived a series", changesAccess: false },
  "series.restore": { phrase: "Restored a series", changesAccess: false },
  "webhook.create": { phrase: "Added a webhook", changesAccess: false },
  "webhook.update": { phrase: "Changed a webhook", changesAccess: false },
  "webhook.delete": { phrase: "Deleted a webhook", changesAccess: false },
  "settings.retention": { phrase: "Changed retention", changesAccess: false },
  "settings.links": { phrase: "Turned public links on or off", changesAccess: false },
  "retention.sweep": { phrase: "Deleted old reports", changesAccess: false },
} satisfies Record<string, ActionType>;

export type AuditAction = keyof typeof ACTIONS;

/** A newer instance on the same database may log an action that this one does not know, so the default is the safe one. */
export function actionType(action: string): ActionType {
  return Object.hasOwn(ACTIONS, action)
    ? ACTIONS[action as AuditAction]
    : { phrase: action, changesAccess: true };
}
