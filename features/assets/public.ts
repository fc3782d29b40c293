export { assetPicker } from './assets/assetPicker';
export { Connectivity } from './assets/Connectivity';
export { NodeFilter, useTreeChoice } from './nodes/NodeFilter';
export { domainPicker, nodePicker, systemUserPicker } from './pickers';
export { protocolsField } from './assets/ProtocolEditor';
