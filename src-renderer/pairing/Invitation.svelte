<!-- A code that works for as long as it is on the screen, and for one phone. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Phone } from '../../src-main/api/phone-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { secondsUntil } from '../client/clock.ts';
  import { call, callToTheEnd } from '../client/http.ts';
  import { duration } from '../shared/format.ts';
  import { Check, Refresh } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import QrCode from './QrCode.svelte';

  const { phones }: { phones: Phone[] } = $props();

  let invitation = $state.raw<{ url: string; expiresAt: number; before: Phone[] }>();
  let wasCopied = $state(false);
  const inviting = new Action();
  const left = $derived(invitation ? secondsUntil(invitation.expiresAt) : 0);
  const newcomer = $derived(
    phones.find(({ id }) => invitation?.before.every((known) => known.id !== id)),
  );
  /** It stays spent if its phone is revoked. */
  let spent = $state.raw<typeof invitation>();
  $effect(() => {
    if (newcomer) spent = invitation;
  });
  const url = $derived(left > 0 && spent !== invitation ? invitation?.url : undefined);

  const invite = () =>
    inviting.run(async () => {
      invitation = { ...(await call('phones.invite', {})), before: phones };
      wasCopied = false;
    });

  const copy = () =>
    inviting.run(async () => {
      await navigator.clipboard.writeText(url ?? '');
      wasCopied = true;
    });

  function uninvite() {
    callToTheEnd('phones.uninvite', {}).catch(() => {
      // It runs out by itself.
    });
  }

  onMount(() => {
    void invite();
    return uninvite;
  });
</script>

<svelte:window onpagehide={uninvite} />

<div class="invitation">
  <div class="code">
    {#if url}
      <QrCode text={url} label="Pairing code" />
    {:else if newcomer}
      <p class="paired" role="status"><Check /><strong>{newcomer.name} is paired</strong></p>
    {:else if invitation}
      <p class="note">This code is no longer good.</p>
    {/if}
  </div>
  <div class="stack">
    <h3>{newcomer ? 'Another phone?' : 'Scan this with the phone’s camera'}</h3>
    <p class="note">
      The phone must be on this network. The code pairs one phone, and only while it shows here.
    </p>
    {#if url}
      <p class="note">Runs out in {duration(left)}</p>
      <input
        aria-label="Pairing address"
        readonly
        value={url}
        onfocus={(event) => event.currentTarget.select()}
      />
      <button class="button" onclick={copy}>{wasCopied ? 'Copied' : 'Copy the address'}</button>
    {:else}
      <button class="button primary" onclick={invite}><Refresh />Show a new code</button>
    {/if}
  </div>
</div>
<Problem message={inviting.error} />

<style>
  .invitation {
    display: grid;
    grid-template-columns: 232px minmax(0, 1fr);
    gap: 16px;
  }
  .code {
    display: grid;
    place-items: center;
    aspect-ratio: 1;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--sunken);
    text-align: center;
  }
  .paired {
    display: grid;
    justify-items: center;
    gap: 6px;
    padding: 12px;
    color: var(--green);
  }
  .paired :global(.lucide) {
    width: 32px;
    height: 32px;
  }
  input {
    color: var(--muted);
    font-size: 12px;
    text-overflow: ellipsis;
  }
  @media (width < 520px) {
    .invitation {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
