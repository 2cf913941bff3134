import * as campaigns from '../../../contract/firmware/campaigns';
import * as images from '../../../contract/firmware/images';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { httpAddress } from '../connections/address';
import { cancelCampaign, pauseCampaign, previewCampaign, resumeCampaign, startCampaign } from './campaigns';
import { addImage, deleteImages, listImages, uploadImage } from './images';
import { getCampaign, listCampaignPiles, listCampaigns } from './queries';
import { getVersionHistory } from './version-history';

export const firmwareRoutes: Route[] = [
  route(images.listImages, ({ view, input }) => listImages(view, input)),
  route(images.uploadImage, ({ change, upload }) => upload().then((file) => change((edit) => uploadImage(edit, file)))),
  route(images.addFtpImage, ({ change, input }) => change((edit) => addImage(edit, input))),
  route(images.deleteImages, ({ change, input }) => change((edit) => deleteImages(edit, input.ids))),
  route(images.getVersionHistory, ({ view, input }) => getVersionHistory(view, input.model)),
  route(campaigns.previewCampaign, ({ app, view, input, request }) =>
    previewCampaign(view, input, httpAddress(app.settings, request)),
  ),
  route(campaigns.startCampaign, ({ app, change, input, request }) =>
    change((edit) => startCampaign(edit, input, httpAddress(app.settings, request).baseUrl)),
  ),
  route(campaigns.pauseCampaign, ({ change, input }) => change((edit) => pauseCampaign(edit, input.id))),
  route(campaigns.resumeCampaign, ({ change, input }) => change((edit) => resumeCampaign(edit, input))),
  route(campaigns.cancelCampaign, ({ change, input }) => change((edit) => cancelCampaign(edit, input.id))),
  route(campaigns.listCampaigns, ({ view, input }) => listCampaigns(view, input)),
  route(campaigns.getCampaign, ({ view, input }) => getCampaign(view, input.id)),
  route(campaigns.listCampaignPiles, ({ view, input }) => listCampaignPiles(view, input)),
];
