<script lang="ts">
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { Lock } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import Invitation from './Invitation.svelte';
  import NetworkForm from './NetworkForm.svelte';
  import PairedList from './PairedList.svelte';
  import Unencrypted from './Unencrypted.svelte';

  const access = query(
    'phones.get',
    () => ({}),
    () => live.changes.phones,
  );
  let isChanging = $state(false);
  const turningOff = new Action();

  const turnOff = () => turningOff.run(() => call('phones.turnOff', {}));
</script>

<Dialog title="Pair a phone" width="780px" isForm onclose={() => (view.dialog = null)}>
  {#if access.value}
    {const { origin, phones, problem } = $derived(access.value)}
    <div class="halves scrolls">
      <div class="stack">
        <Problem message={problem} />
        {#if origin && !isChanging}
          {#key origin}<Invitation {phones} />{/key}
          {#if origin.startsWith('https:')}
            <p class="row note"><Lock />Encrypted with the lab’s certificate.</p>
          {:else}
            <Unencrypted />
          {/if}
        {:else}
          <NetworkForm access={access.value} ondone={() => (isChanging = false)} />
        {/if}
      </div>
      <PairedList {phones} />
    </div>
    {#if origin ?? problem}
      <div class="dialog-foot">
        <Problem message={turningOff.error} />
        <div class="row wraps">
          <p class="note grows">
            {#if origin}Phones reach the console at <strong>{origin}</strong>{:else}It keeps trying.{/if}
          </p>
          {#if origin && !isChanging}
            <button class="button" onclick={() => (isChanging = true)}>
              Network and certificate…
            </button>
          {/if}
          <button class="button" onclick={turnOff}>Turn off</button>
        </div>
      </div>
    {/if}
  {:else}
    <Loading error={access.error} />
  {/if}
</Dialog>

<style>
  .halves {
    display: grid;
    flex: 0 1 auto;
    grid-template-columns: minmax(0, 1fr) 280px;
  }
  .stack {
    gap: 12px;
    padding: 16px 18px;
  }
  @media (width < 760px) {
    .halves {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
