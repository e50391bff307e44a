import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { serverApi } from "@/features/api/server";
import { AuthPage } from "@/features/sign-in/auth-page";
import { ForgotPasswordForm } from "@/features/sign-in/forgot-password-form";

export const metadata: Metadata = { title: "Reset your password" };

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  const api = await serverApi();
  if ((await api.people.singleSignOn()).only) redirect("/login");

  return (
    <AuthPage
      title="Reset your password"
      footer={
        <Link href="/login" className="underline">
          Back to sign-in
        </Link>
      }
    >
      {(await api.mail.available()) ? (
        <ForgotPasswordForm />
      ) : (
        <p className="text-sm text-muted">
          This server sends no mail. Ask an admin to make you a reset link.
        </p>
      )}
    </AuthPage>
  );
}
