<script lang="ts">
  import { untrack } from 'svelte';
  import type { PhoneAccess } from '../../src-main/api/phone-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import Problem from '../shared/Problem.svelte';
  import Unencrypted from './Unencrypted.svelte';

  const { access, ondone }: { access: PhoneAccess; ondone: () => void } = $props();

  const { network, addresses } = untrack(() => access);
  const draft = $state({
    address:
      (addresses.find(({ address }) => address === network?.address) ?? addresses[0])?.address ??
      '',
    port: network?.port ?? (null as number | null),
    hostName: network?.hostName ?? '',
    certificateFile: network?.tls?.certificateFile ?? '',
    keyFile: network?.tls?.keyFile ?? '',
  });
  let showsTls = $state(Boolean(network?.tls ?? network?.hostName));
  const turningOn = new Action();
  const hasTls = $derived(Boolean(draft.certificateFile.trim() || draft.keyFile.trim()));

  function turnOn(event: SubmitEvent) {
    event.preventDefault();
    const { address, port, hostName, certificateFile, keyFile } = draft;
    void turningOn.run(async () => {
      await call('phones.turnOn', {
        address,
        port: port ?? undefined,
        hostName: hostName.trim() || null,
        tls: hasTls ? { certificateFile, keyFile } : null,
      });
      ondone();
    });
  }
</script>

<form class="stack" onsubmit={turnOn}>
  <p>
    {#if access.origin}
      Phones must be paired again if the address that they use changes, as it does with a first
      certificate.
    {:else}
      Whoever opens the door can answer from there. <strong>
        The console is closed to the network
      </strong>
      until you turn this on.
    {/if}
  </p>
  <div class="pair">
    <label class="field">
      Network
      <select bind:value={draft.address}>
        {#each access.addresses as { address, adapter } (address + adapter)}
          <option value={address}>
            {address} · {address.startsWith('127.') ? 'this machine only' : adapter}
          </option>
        {/each}
      </select>
    </label>
    <label class="field">
      Port
      <input type="number" min="0" max="65535" placeholder="7626" bind:value={draft.port} />
    </label>
  </div>
  <details bind:open={showsTls}>
    <summary>Use the lab’s certificate</summary>
    <div class="stack">
      <label class="field">
        Host name that phones use
        <input
          placeholder="One that the certificate covers"
          spellcheck="false"
          bind:value={draft.hostName}
        />
      </label>
      <label class="field">
        Certificate file
        <input
          placeholder="The whole path of a PEM file on this machine"
          spellcheck="false"
          required={hasTls}
          bind:value={draft.certificateFile}
        />
      </label>
      <label class="field">
        Key file
        <input
          placeholder="The whole path of its key"
          spellcheck="false"
          required={hasTls}
          bind:value={draft.keyFile}
        />
      </label>
    </div>
  </details>
  {#if !hasTls}<Unencrypted />{/if}
  <Problem message={turningOn.error} />
  <div class="row">
    <button class="button primary">{access.origin ? 'Apply' : 'Turn on and show the code'}</button>
    {#if access.origin}<button type="button" class="button" onclick={ondone}>Cancel</button>{/if}
  </div>
</form>

<style>
  form {
    gap: 12px;
  }
  .pair {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 96px;
    gap: 8px;
  }
  details .stack {
    margin-top: 8px;
  }
</style>
