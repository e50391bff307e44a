import { fetchApi, inPeoplesWords } from "@/features/api/failures";

export async function postAuth<Answer>(action: string, body: object): Promise<Answer> {
  const response = await fetchApi(`/api/auth/${action}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (response.ok) return response.json();

  const refusal: { code?: string; message?: string } = await response.json().catch(() => ({}));
  throw new Error(
    refusal.code === "INVALID_EMAIL_OR_PASSWORD"
      ? "That email and password do not match."
      : inPeoplesWords(refusal.message ?? `The server answered ${response.status}. Try again.`, body),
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
