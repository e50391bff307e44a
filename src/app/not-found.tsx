import Link from "next/link";
import type { ReactNode } from "react";
import { AuthPage } from "@/features/sign-in/auth-page";
import { Button } from "@/ui/button";

export default function NotFound(): ReactNode {
  return (
    <AuthPage title="There is no such page" description="The address may be mistyped, or cut short.">
      <Button asChild size="lg" className="w-full">
        <Link href="/">Go to the overview</Link>
      </Button>
    </AuthPage>
  );
}
