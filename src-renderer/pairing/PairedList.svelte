<script lang="ts">
  import type { Phone } from '../../src-main/api/phone-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { singly } from '../shared/clicks.ts';
  import Empty from '../shared/Empty.svelte';
  import { moment } from '../shared/format.ts';
  import { Smartphone } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';

  const { phones }: { phones: Phone[] } = $props();
  const revoking = new Action();

  const revoke = (id: string) => revoking.run(() => call('phones.revoke', { id }));
</script>

<section aria-labelledby="paired-title">
  <h3 id="paired-title">Paired phones</h3>
  <p class="note">
    Each can answer, look and Stop. None can drive, release Stop or change anything.
  </p>
  <Problem message={revoking.error} />
  <ul aria-labelledby="paired-title">
    {#each phones as { id, name, isConnected, seenAt, pairedAt } (id)}
      <li class="row" title="Paired {moment(pairedAt)}">
        <div class="grows">
          <strong class="one-line">{name}</strong>
          <p class={['note', { isConnected }]}>
            {isConnected ? 'Connected' : `Last seen ${moment(seenAt)}`}
          </p>
        </div>
        <button class="button small" aria-label="Revoke {name}" onclick={singly(() => revoke(id))}>
          Revoke
        </button>
      </li>
    {/each}
  </ul>
  {#if phones.length === 0}
    <Empty icon={Smartphone} title="None yet">
      A phone appears here once it has scanned a code.
    </Empty>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 2px;
    padding: 16px 18px;
    background: var(--sunken);
  }
  ul {
    margin-top: 8px;
  }
  li {
    padding: 8px 0;
    border-top: 1px solid var(--line);
  }
  .isConnected {
    color: var(--green);
  }
</style>
