import 'leaflet/dist/leaflet.css';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { access } from './client/access.svelte.ts';
import { hearStopKey } from './shortcuts/stop-key.ts';

access.takeFromAddress();
hearStopKey();
mount(App, { target: document.body });
