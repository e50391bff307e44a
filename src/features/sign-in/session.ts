export async function postAuth<Answer>(action: string, body: object): Promise<Answer> {
  const response = await fetch(`/api/auth/${action}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Check your connection, and try again.");
  });
  if (response.ok) return response.json();

  const refusal: { code?: string; message?: string } = await response.json().catch(() => ({}));
  throw new Error(
    refusal.code === "INVALID_EMAIL_OR_PASSWORD"
      ? "That email and password do not match."
      : (refusal.message ?? `The server answered ${response.status}. Try again.`),
  );
}

// Both end in a full load, so that no cache or socket passes from one person to the next.

export async function signIn(credentials: { email: string; password: string }, next: string): Promise<void> {
  await postAuth("sign-in/email", credentials);
  location.replace(next);
}

export async function signOut(): Promise<void> {
  await postAuth("sign-out", {});
  location.replace("/login");
}
